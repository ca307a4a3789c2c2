/* The functions that the program gets ours in place of. A name that the linker defines has no size,
 * so Valgrind passes over it, and a profile never mixes ours up with the real one. */
_ZNSt13random_device9_M_getvalEv = symsift_random_device;
__read_chk = symsift_checked_read;
arc4random = symsift_arc4random;
arc4random_buf = symsift_arc4random_buf;
arc4random_uniform = symsift_arc4random_uniform;
fileno = symsift_fileno;
fopen = symsift_fopen;
fopen64 = symsift_fopen64;
getentropy = symsift_getentropy;
getenv = symsift_getenv;
getrandom = symsift_getrandom;
posix_spawn = symsift_posix_spawn;
posix_spawnp = symsift_posix_spawnp;
pthread_create = symsift_pthread_create;
read = symsift_read;
secure_getenv = symsift_getenv;
syscall = symsift_syscall;
