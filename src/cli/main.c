#include "cli/commands.h"

int main(int count, char **words)
{
    heap_prepare();
    return (int)cli_run(count, words);
}
