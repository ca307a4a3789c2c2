/* Where the candidate's source can be read on the web, for links from a comment to its lines. */
#ifndef SYMSIFT_CLI_FORGE_H
#define SYMSIFT_CLI_FORGE_H

#include "base/scope.h"

/* The address of the folder `source`, without a last slash; or NULL if it is not known. It is
 * `given` if that is not NULL, and else comes from the variables of GitHub's or GitLab's CI. */
const char *forge_address(Scope *scope, const char *given, const char *source);

#endif
