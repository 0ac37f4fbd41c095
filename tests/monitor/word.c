#include "tests/monitor/word.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/models.h"
#include "tests/support/test.h"

TimedWord word_random(GRand *random, bool p_is_event)
{
    TimedWord word = {.count = g_rand_int_range(random, 1, 10)};
    word.ends = g_rand_int_range(random, 0, 4) == 0;
    word.loop = word.ends ? word.count - 1 : g_rand_int_range(random, 0, word.count);
    for (unsigned bit = 0; WORD_LETTERS[bit]; bit++) {
        double density = g_rand_double_range(random, 0.1, WORD_LETTERS[bit] == 'R' ? 0.4 : 0.8);
        for (int i = 0; i < word.count; i++)
            word.letters[i] |= (unsigned)(g_rand_double(random) < density) << bit;
    }
    for (int i = 0; i < word.count; i++)
        word.delays[i] = g_rand_int_range(random, i == word.loop, 4);
    if (p_is_event) {
        word.letters[0] &= ~1U;
        word.letters[word.ends ? word.loop : 0] &= ~1U;
    }
    return word;
}

int word_index(const TimedWord *word, int position)
{
    return position < word->count
               ? position
               : word->loop + (position - word->loop) % (word->count - word->loop);
}

bool word_has(const TimedWord *word, int position, char letter)
{
    return word->letters[word_index(word, position)] >>
               (strchr(WORD_LETTERS, letter) - WORD_LETTERS) &
           1;
}

int word_time(const TimedWord *word, int position)
{
    int time = 0;
    for (int i = 0; i < position; i++)
        time += word->delays[word_index(word, i)];
    return time;
}

static void add_values(GString *text, const TimedWord *word, int position)
{
    for (const char *letter = WORD_LETTERS; *letter; letter++)
        g_string_append_printf(text, "%c = %s%s", g_ascii_tolower(*letter),
                               word_has(word, position, *letter) ? "true" : "false",
                               letter[1] ? ", " : ";");
}

char *word_model(const TimedWord *word)
{
    GString *text = g_string_new("broadcast chan event; clock x; bool ");
    int edges = word->count - word->ends;
    add_values(text, word, 0);
    g_string_append(text, "\nprocess Word() {\nstate");
    for (int i = 0; i < word->count; i++) {
        g_string_append_printf(text, "%s L%d", i ? "," : "", i);
        if (i < edges)
            g_string_append_printf(text, " {x <= %d}", word->delays[i]);
    }
    g_string_append(text, ";\ninit L0;");
    for (int i = 0; i < edges; i++) {
        g_string_append_printf(text, "%s\nL%d -> L%d { guard x == %d; %sassign x = 0, ",
                               i ? "," : " trans", i, word_index(word, i + 1), word->delays[i],
                               word_has(word, i + 1, 'P') ? "sync event!; " : "");
        add_values(text, word, i + 1);
        g_string_append(text, i + 1 < edges ? " }" : " };");
    }
    return g_string_free(g_string_append(text, "\n}\nsystem Word;\n"), FALSE);
}

bool verdict_of(const Network *network, const char *formula, const SearchSettings *settings)
{
    g_autoptr(Property) property = property_from_text(network, formula);
    g_autoptr(Answer) answer =
        query_run(network, property, settings ? settings : &(SearchSettings){0}, NULL);
    if (answer->status > STATUS_NOT_SATISFIED)
        fail_test("%s is %s: %s", formula, answer_status_name(answer->status), answer->message);
    return answer->status == STATUS_SATISFIED;
}

static int number_from(const char *variable, int usual)
{
    return g_getenv(variable) ? (int)strtol(g_getenv(variable), NULL, 10) : usual;
}

int first_seed(void)
{
    return number_from("LTL_SEED", 1);
}

int seed_count(int usual)
{
    return number_from("LTL_COUNT", usual);
}
