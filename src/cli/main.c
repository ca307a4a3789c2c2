#include "cli/commands.h"

int main(int count, char **words)
{
    return (int)cli_run(count, words);
}
