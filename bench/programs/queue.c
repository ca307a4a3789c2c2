/* Three workers take small jobs from a short queue, so scheduling decides who waits. */
#include <pthread.h>

#include "audit.h"

enum { WORKERS = 3, JOBS = 2000, ROOM = 8, JOB_TURNS = 500 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int added, taken;

static void *work(void *unused)
{
    pthread_mutex_lock(&lock);
    while (taken < JOBS) {
        if (taken == added) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        taken++;
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&lock);
        audit(JOB_TURNS);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

int main(int count, char **words)
{
    audit(count > 1 ? strtol(words[1], NULL, 10) : 0);
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, NULL);
    for (int i = 0; i < JOBS; i++) {
        pthread_mutex_lock(&lock);
        while (added - taken == ROOM)
            pthread_cond_wait(&changed, &lock);
        added++;
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&lock);
    }
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    return 0;
}
