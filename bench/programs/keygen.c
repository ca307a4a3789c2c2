/* Makes an RSA key, which takes as long as its random numbers take to be prime. */
#include <openssl/evp.h>

#include "audit.h"

int main(int count, char **words)
{
    audit(count > 1 ? strtol(words[1], NULL, 10) : 0);
    return !EVP_PKEY_Q_keygen(NULL, NULL, "RSA", (size_t)1024);
}
