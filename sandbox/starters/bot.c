// A bot for every Boardwire game, to build as WebAssembly. It plays a legal move at random.
//
//   clang --target=wasm32-wasi -O2 bot.c -o bot.wasm -Wl,-z,stack-size=1048576 -Wl,--stack-first -D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks
//   boardwire arena gomoku bot.wasm easy
//
// The -Wl options give it 1 MiB of stack and make an overflow a crash. Without them a deep search silently overwrites
// the global variables. The last two options provide clock().

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIST "\"legal_moves\":["

// The length of the move at `text`: a cell or a game file's action in braces, or a direction in quotes.
static int move_length(const char *text) {
    int length = 0, in_quotes = 0, in_braces = 0;
    do {
        char c = text[length++];
        if (c == '\\') length++;
        if (c == '"') in_quotes = !in_quotes;
        if (!in_quotes) in_braces += (c == '{') - (c == '}');
    } while (in_quotes || in_braces);
    return length;
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        const char *next = strstr(line, LIST) + strlen(LIST), *chosen = next;
        for (int seen = 1; *next != ']'; seen++) {
            if (rand() % seen == 0) chosen = next;
            next += move_length(next);
            if (*next == ',') next++;
        }
        // Standard output is for moves only. Print anything else to stderr.
        printf("%.*s\n", move_length(chosen), chosen);
        fflush(stdout);
    }
}
