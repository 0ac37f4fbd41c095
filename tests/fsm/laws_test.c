/* Each operation on seeded random machines, against its definition evaluated directly on words. */
#include "tests/support/models.h"
#include "tests/support/test.h"

#include "core/fsm/checks.h"
#include "core/fsm/component.h"

#include <string.h>

enum { SEEDS = 300, MOST = 5, LONGEST_WORD = 4, LETTERS = 6 };
/* The last two are on a broadcast channel. A word is a text of digits that index this. */
static const char *const ALPHABET[LETTERS] = {"a!", "a?", "b!", "b?", "all!", "all?"};

#define EACH_TRANSITION(name, fsm)                                                                 \
    for (const Transition *(name) = (const Transition *)(fsm)->transitions->data;                  \
         (name) != (const Transition *)(fsm)->transitions->data + (fsm)->transitions->len;         \
         (name)++)

static Action letter(int number)
{
    return (Action){g_intern_string(ALPHABET[number]), number >= 4};
}

/* Few letters make for machines that are often alike. */
static Fsm *random_fsm(GRand *random, int letters)
{
    Fsm *fsm = fsm_new();
    int states = g_rand_int_range(random, 1, MOST + 1);
    for (int i = 0; i < states; i++)
        fsm_add_state(fsm, (char[]){(char)('A' + i), '\0'});
    for (int left = g_rand_int_range(random, 0, 3 * states + 1); left > 0; left--) {
        int from = g_rand_int_range(random, 0, states), to = g_rand_int_range(random, 0, states);
        int number = g_rand_int_range(random, -1, letters);
        fsm_add_transition(fsm, from, number < 0 ? action_silent() : letter(number), to);
    }
    return fsm_finish(fsm);
}

static bool does(const Transition *transition, const char *word)
{
    return *word && g_str_equal(transition->action.text, ALPHABET[*word - '0']);
}

/* Actions that start with `hidden` count as silent. `seen` has a flag for each state and place. */
static bool runs(const Fsm *fsm, uint32_t state, const char *word, const char *hidden, bool *seen)
{
    bool *mark = &seen[strlen(word) * fsm->states->len + state];
    if (!*word || *mark)
        return !*word;
    *mark = true;
    EACH_TRANSITION (step, fsm) {
        bool silent =
            !*step->action.text || (hidden && g_str_has_prefix(step->action.text, hidden));
        if (step->from == state && (silent || does(step, word)) &&
            runs(fsm, step->to, word + !silent, hidden, seen))
            return true;
    }
    return false;
}

static bool accepts_hiding(const Fsm *fsm, const char *word, const char *hidden)
{
    bool *seen = g_new0(bool, (strlen(word) + 1) * fsm->states->len);
    bool accepted = runs(fsm, 0, word, hidden, seen);
    g_free(seen);
    return accepted;
}

static bool accepts(const Fsm *fsm, const char *word)
{
    return accepts_hiding(fsm, word, NULL);
}

/* Counts through the words, shortest first, from "". False after the last. */
static bool next_word(char *word, int letters)
{
    size_t at = 0;
    for (; word[at] == '0' + letters - 1; at++)
        word[at] = '0';
    if (at == LONGEST_WORD)
        return false;
    word[at] = (char)(word[at] ? word[at] + 1 : '0');
    return true;
}

#define EACH_WORD(word, letters)                                                                   \
    for (char(word)[LONGEST_WORD + 1] = {0}, more = 1; more; more = (char)next_word(word, letters))

static void expect(bool holds, const char *law, guint32 seed, const char *word)
{
    if (!holds)
        fail_test("%s fails with seed %u on the word \"%s\"", law, seed, word);
}

static bool is_deterministic(const Fsm *fsm)
{
    EACH_TRANSITION (a, fsm)
        EACH_TRANSITION (b, fsm)
            if (!*a->action.text ||
                (a != b && a->from == b->from && a->action.text == b->action.text))
                return false;
    return true;
}

static void operations_have_the_traces_that_define_them(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) a = random_fsm(random, 3);
        g_autoptr(Fsm) b = random_fsm(random, 3);
        g_autoptr(Fsm) determinised = fsm_determinise(a, NULL);
        g_autoptr(Fsm) minimal = fsm_minimise(a, EQUIVALENCE_TRACES, NULL);
        g_autoptr(Fsm) either = fsm_union(a, b, NULL);
        g_autoptr(Fsm) both = fsm_intersection(a, b, NULL);
        g_autoptr(Fsm) hidden = fsm_hide(a, (const char *[]){"a", NULL}, NULL);
        g_autoptr(Fsm) half_hidden = fsm_hide(a, (const char *[]){"a?", NULL}, NULL);
        expect(is_deterministic(determinised) && is_deterministic(minimal), "determinism", seed,
               "");
        EACH_WORD (word, 3) {
            bool in_a = accepts(a, word), in_b = accepts(b, word);
            expect(accepts(determinised, word) == in_a, "determinise", seed, word);
            expect(accepts(minimal, word) == in_a, "minimise", seed, word);
            expect(accepts(either, word) == (in_a || in_b), "union", seed, word);
            expect(accepts(both, word) == (in_a && in_b), "intersection", seed, word);
            expect(accepts(hidden ? hidden : a, word) == accepts_hiding(a, word, "a"), "hide", seed,
                   word);
            expect(accepts(half_hidden ? half_hidden : a, word) == accepts_hiding(a, word, "a?"),
                   "hide one direction", seed, word);
        }
    }
}

/* With UINT32_MAX as the state: anywhere. */
static bool offers(const Fsm *fsm, uint32_t state, const char *text)
{
    EACH_TRANSITION (step, fsm)
        if ((state == UINT32_MAX || step->from == state) && g_str_equal(step->action.text, text))
            return true;
    return false;
}

typedef struct {
    const Fsm *parts[2];
    bool seen[LONGEST_WORD + 1][MOST][MOST];
} Pair;

static bool pair_runs(Pair *pair, uint32_t left, uint32_t right, const char *word);

static bool goes_on(Pair *pair, int side, uint32_t own, uint32_t other, const char *word)
{
    return side ? pair_runs(pair, other, own, word) : pair_runs(pair, own, other, word);
}

static bool goes_on_together(Pair *pair, int side, uint32_t own, uint32_t other, const char *with,
                             const char *word)
{
    EACH_TRANSITION (step, pair->parts[!side])
        if (step->from == other && g_str_equal(step->action.text, with) &&
            goes_on(pair, side, own, step->to, word))
            return true;
    return false;
}

static bool step_runs(Pair *pair, int side, const Transition *step, uint32_t other,
                      const char *word)
{
    const char *text = step->action.text;
    if (!*text)
        return goes_on(pair, side, step->to, other, word);
    g_autofree char *answer = g_strdup(text);
    answer[strlen(text) - 1] ^= '!' ^ '?';
    bool theirs = offers(pair->parts[!side], UINT32_MAX, answer) ||
                  (offers(pair->parts[side], UINT32_MAX, answer) &&
                   offers(pair->parts[!side], UINT32_MAX, text));
    if (theirs && !step->action.broadcast)
        return goes_on_together(pair, side, step->to, other, answer, word);
    if (!does(step, word) || (theirs && g_str_equal(text, "all?")))
        return false;
    if (step->action.broadcast && offers(pair->parts[!side], other, "all?"))
        return goes_on_together(pair, side, step->to, other, "all?", word + 1);
    return goes_on(pair, side, step->to, other, word + 1);
}

static bool pair_runs(Pair *pair, uint32_t left, uint32_t right, const char *word)
{
    bool *mark = &pair->seen[strlen(word)][left][right];
    if (!*word || *mark)
        return !*word;
    *mark = true;
    uint32_t at[] = {left, right};
    for (int side = 0; side < 2; side++)
        EACH_TRANSITION (step, pair->parts[side])
            if (step->from == at[side] && step_runs(pair, side, step, at[!side], word))
                return true;
    return false;
}

static bool are_bisimilar(const Fsm *a, const Fsm *b, bool weak)
{
    g_autoptr(GArray) play = fsm_distinguishing_play(a, b, weak, NULL);
    return play->len == 0;
}

static void the_product_does_what_the_pair_does(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 0; seed < SEEDS / 2; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) a = random_fsm(random, LETTERS);
        g_autoptr(Fsm) b = random_fsm(random, LETTERS);
        g_autoptr(Fsm) product = fsm_product(a, b, NULL);
        g_autoptr(Fsm) swapped = fsm_product(b, a, NULL);
        expect(are_bisimilar(product, swapped, false), "commutativity", seed, "");
        EACH_WORD (word, LETTERS)
            expect(accepts(product, word) == pair_runs(&(Pair){{a, b}}, 0, 0, word), "product",
                   seed, word);
    }
}

static void an_extra_trace_is_one_and_is_shortest(G_GNUC_UNUSED void **state)
{
    unsigned included = 0;
    for (guint32 seed = 0; seed < 3 * SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) a = random_fsm(random, 2);
        g_autoptr(Fsm) b = random_fsm(random, 2);
        g_autoptr(GArray) extra = fsm_extra_trace(a, b, NULL);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint i = 0; i < extra->len; i++)
            g_string_append_c(found, action_is_input(g_array_index(extra, Action, i)) ? '1' : '0');
        included += extra->len == 0;
        expect(extra->len == 0 || (accepts(a, found->str) && !accepts(b, found->str)),
               "the witness", seed, found->str);
        EACH_WORD (word, 2)
            if (extra->len == 0 || strlen(word) < extra->len)
                expect(!accepts(a, word) || accepts(b, word), "inclusion", seed, word);
    }
    assert_in_range(included, SEEDS / 2, 5 * SEEDS / 2);
}

static bool moves(const Fsm *fsm, uint32_t from, const char *text, uint32_t to, int silent_steps)
{
    if (silent_steps >= 0 && !*text && from == to)
        return true;
    EACH_TRANSITION (step, fsm) {
        if (step->from != from)
            continue;
        if (silent_steps < 0 ? g_str_equal(step->action.text, text) && step->to == to
            : !*step->action.text
                ? silent_steps > 0 && step->to != from &&
                      moves(fsm, step->to, text, to, silent_steps - 1)
                : g_str_equal(step->action.text, text) && moves(fsm, step->to, "", to, MOST))
            return true;
    }
    return false;
}

typedef bool Relation[MOST][MOST];

static bool is_matched(const Fsm *const parts[2], int side, const uint32_t at[2], Relation related,
                       bool weak)
{
    EACH_TRANSITION (step, parts[side]) {
        bool matched = step->from != at[side];
        for (uint32_t to = 0; to < parts[!side]->states->len && !matched; to++)
            matched = (side ? related[to][step->to] : related[step->to][to]) &&
                      moves(parts[!side], at[!side], step->action.text, to, weak ? MOST : -1);
        if (!matched)
            return false;
    }
    return true;
}

/* The greatest bisimulation, by striking out pairs. */
static void relate(const Fsm *a, const Fsm *b, bool weak, Relation related)
{
    const Fsm *const parts[] = {a, b};
    memset(related, true, sizeof(Relation));
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < a->states->len * b->states->len; i++) {
            uint32_t at[] = {i / b->states->len, i % b->states->len};
            if (related[at[0]][at[1]] && !(is_matched(parts, 0, at, related, weak) &&
                                           is_matched(parts, 1, at, related, weak))) {
                related[at[0]][at[1]] = false;
                changed = true;
            }
        }
    }
}

static void check_play(const Fsm *const parts[2], const GArray *play, bool weak, guint32 seed)
{
    uint32_t at[] = {0, 0};
    int silent_steps = weak ? MOST : -1;
    for (guint i = 0; i < play->len; i++) {
        const Round *round = &g_array_index(play, Round, i);
        const char *text = round->action.text;
        int mover = round->mover, other = !mover;
        expect(moves(parts[mover], at[mover], text, round->to[mover], silent_steps), "a move", seed,
               text);
        for (uint32_t to = 0; i + 1 == play->len && to < parts[other]->states->len; to++)
            expect(!moves(parts[other], at[other], text, to, silent_steps), "the last move", seed,
                   text);
        expect(i + 1 == play->len ||
                   moves(parts[other], at[other], text, round->to[other], silent_steps),
               "an answer", seed, text);
        memcpy(at, round->to, sizeof at);
    }
}

static void bisimilarity_is_the_greatest_bisimulation(G_GNUC_UNUSED void **state)
{
    unsigned alike[2] = {0}, long_plays = 0;
    for (guint32 seed = 0; seed < 6 * SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bool weak = seed % 2;
        g_autoptr(Fsm) a = random_fsm(random, 2);
        g_autoptr(Fsm) b = random_fsm(random, 2);
        g_autoptr(GArray) play = fsm_distinguishing_play(a, b, weak, NULL);
        Relation related;
        relate(a, b, weak, related);
        expect(related[0][0] == (play->len == 0), "bisimilarity", seed, "");
        check_play((const Fsm *const[]){a, b}, play, weak, seed);
        alike[weak] += related[0][0];
        long_plays += play->len > 1;

        g_autoptr(Fsm) minimal =
            fsm_minimise(a, weak ? EQUIVALENCE_WEAK : EQUIVALENCE_STRONG, NULL);
        relate(a, minimal, weak, related);
        expect(related[0][0], "the quotient", seed, "");
        relate(minimal, minimal, weak, related);
        for (uint32_t s = 0; s < minimal->states->len; s++)
            for (uint32_t t = 0; t < s; t++)
                expect(!related[s][t], "minimality", seed, "");
    }
    assert_true(alike[0] > 20 && alike[1] > alike[0] && long_plays > 50);
}

static void machines_with_the_same_traces_minimise_to_the_same(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) a = random_fsm(random, 2);
        g_autoptr(Fsm) b = random_fsm(random, 2);
        g_autoptr(Fsm) both = fsm_intersection(a, b, NULL);
        g_autoptr(Fsm) absorbed = fsm_union(both, a, NULL);
        g_autoptr(Fsm) one = fsm_minimise(a, EQUIVALENCE_TRACES, NULL);
        g_autoptr(Fsm) other = fsm_minimise(absorbed, EQUIVALENCE_TRACES, NULL);
        expect(one->states->len == other->states->len && are_bisimilar(one, other, false),
               "absorption", seed, "");
    }
}

static void the_checks_agree_with_their_definitions(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) whole = random_fsm(random, 4);
        g_autoptr(Fsm) fsm = fsm_hide(whole, (const char *[]){NULL}, NULL);
        g_autoptr(GArray) choices = fsm_choices(whole);
        expect((choices->len == 0) == is_deterministic(fsm), "determinism", seed, "");
        g_autoptr(GArray) missing = fsm_missing_inputs(fsm);
        guint listed = 0;
        for (uint32_t i = 0; i < 2 * fsm->states->len; i++) {
            const char *input = ALPHABET[i % 2 * 2 + 1];
            bool taken = !offers(fsm, UINT32_MAX, input);
            for (uint32_t to = 0; to < fsm->states->len; to++)
                taken |= moves(fsm, i / 2, input, to, MOST);
            if (taken)
                continue;
            expect(listed < missing->len, "a missing input", seed, input);
            assert_int_equal(g_array_index(missing, MissingInput, listed).state, i / 2);
            assert_string_equal(g_array_index(missing, MissingInput, listed++).input.text, input);
        }
        assert_int_equal(listed, missing->len);
    }
}

static void a_written_machine_reads_back_the_same(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 0; seed < SEEDS / 10; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fsm) a = random_fsm(random, LETTERS);
        g_autoptr(Fsm) b = random_fsm(random, LETTERS);
        g_autoptr(Fsm) made = fsm_union(a, b, NULL);
        g_autoptr(Document) document = document_from_xta(
            "chan a, b; broadcast chan all; process P() { state A; init A; } system P;");
        g_autoptr(History) history = history_new(document);
        assert_int_not_equal(fsm_write(history, made, "Made", "a test", NULL), NO_ELEMENT);
        g_autoptr(Network) valid = network_from_document(document);
        g_autoptr(Fsm) read = fsm_read(document, "Made", NULL);
        assert_int_equal(read->transitions->len, made->transitions->len);
        expect(are_bisimilar(made, read, false), "writing", seed, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_have_the_traces_that_define_them),
        cmocka_unit_test(the_product_does_what_the_pair_does),
        cmocka_unit_test(an_extra_trace_is_one_and_is_shortest),
        cmocka_unit_test(bisimilarity_is_the_greatest_bisimulation),
        cmocka_unit_test(machines_with_the_same_traces_minimise_to_the_same),
        cmocka_unit_test(the_checks_agree_with_their_definitions),
        cmocka_unit_test(a_written_machine_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
