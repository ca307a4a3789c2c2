//! `hashmap` counts words with a random seed. `channel` passes jobs between threads that spin
//! before they sleep. The second argument adds steady work.
use std::collections::HashMap;
use std::hint::black_box;
use std::sync::mpsc::sync_channel;
use std::{env, thread};

#[inline(never)]
fn audit(turns: u64) {
    for turn in 0..turns {
        black_box(turn);
    }
}

fn hashmap() {
    let mut counts: HashMap<String, u64> = HashMap::new();
    for number in 0..10_000 {
        *counts
            .entry(format!("word{}", number * 7919 % 3001))
            .or_default() += 1;
    }
    black_box(counts);
}

fn channel() {
    let (sender, receiver) = sync_channel(8);
    thread::scope(|scope| {
        for _ in 0..2 {
            let sender = sender.clone();
            scope.spawn(move || (0..1000).for_each(|_| sender.send(1000).unwrap()));
        }
        drop(sender);
        receiver.iter().for_each(audit);
    });
}

fn main() {
    let words: Vec<String> = env::args().collect();
    audit(words[2].parse().unwrap());
    match words[1].as_str() {
        "hashmap" => hashmap(),
        _ => channel(),
    }
}
