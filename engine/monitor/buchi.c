#include "engine/monitor/buchi.h"

#define CLOCK_ATOMS (LETTER(ATOM_RESTART) | LETTER(ATOM_TESTED))
#define BIT(number) ((uint64_t)1 << (number))
enum { MOST_WAYS = 1024 };

/* A subformula with its negations pushed inwards: true, false, an atom, LTL_NOT for a negated atom,
 * next, and, or, until or release. Equal ones are one, and operands come before what uses them. */
typedef struct {
    LtlOperator op;
    uint32_t left, right;
    Letter atoms;
    uint64_t obligation, eventuality; /* its bit, if it has one */
} Part;

/* One way to meet a formula at the present letter. */
typedef struct {
    uint64_t next, postponed;
    Letter clock;
} Way;

typedef struct {
    Letter letter;
    uint32_t state;
} Situation;

struct Buchi {
    GArray *parts;
    uint32_t obligations[MOST_OBLIGATIONS]; /* the part for each bit */
    uint32_t obligation_count, eventuality_count;
    uint64_t clock_readers;
    GArray *states;      /* of uint64_t: the obligations */
    GHashTable *numbers; /* of the states */
    GHashTable *moves;   /* by Situation */
    bool too_large;
};

static Part *part_at(const Buchi *buchi, uint32_t number)
{
    return &g_array_index(buchi->parts, Part, number);
}

static void oblige(Buchi *buchi, uint32_t number)
{
    Part *part = part_at(buchi, number);
    if (part->obligation)
        return;
    buchi->too_large |= buchi->obligation_count == MOST_OBLIGATIONS;
    if (buchi->too_large)
        return;
    part->obligation = BIT(buchi->obligation_count);
    buchi->obligations[buchi->obligation_count++] = number;
    if (part->op == LTL_UNTIL)
        part->eventuality = BIT(buchi->eventuality_count++);
    if ((part->atoms & CLOCK_ATOMS) == LETTER(ATOM_TESTED))
        buchi->clock_readers |= part->obligation;
}

static uint32_t intern(Buchi *buchi, Part part)
{
    for (uint32_t i = 0; i < buchi->parts->len; i++) {
        const Part *old = part_at(buchi, i);
        if (old->op == part.op && old->left == part.left && old->right == part.right &&
            old->atoms == part.atoms)
            return i;
    }
    g_array_append_val(buchi->parts, part);
    return buchi->parts->len - 1;
}

static uint32_t combine(Buchi *buchi, LtlOperator op, uint32_t left, uint32_t right)
{
    Letter atoms = part_at(buchi, left)->atoms | part_at(buchi, right)->atoms;
    uint32_t number = intern(buchi, (Part){op, left, right, atoms});
    if (op != LTL_AND && op != LTL_OR)
        oblige(buchi, op == LTL_NEXT ? left : number);
    return number;
}

static uint32_t constant(Buchi *buchi, bool value)
{
    return intern(buchi, (Part){value ? LTL_TRUE : LTL_FALSE});
}

static uint32_t normalise(Buchi *buchi, const Ltl *formula, bool negated)
{
    LtlOperator op = formula->op;
    if (op == LTL_TRUE || op == LTL_FALSE)
        return constant(buchi, (op == LTL_TRUE) != negated);
    if (op == LTL_ATOM)
        return intern(buchi, (Part){negated ? LTL_NOT : LTL_ATOM, .atoms = LETTER(formula->atom)});
    uint32_t left = normalise(buchi, formula->left, negated != (op == LTL_NOT || op == LTL_IMPLY));
    uint32_t right = formula->right ? normalise(buchi, formula->right, negated) : left;
    LtlOperator until = negated ? LTL_RELEASE : LTL_UNTIL;
    LtlOperator release = negated ? LTL_UNTIL : LTL_RELEASE;
    LtlOperator either = negated ? LTL_AND : LTL_OR;
    switch (op) {
    case LTL_NOT:
        return left;
    case LTL_NEXT:
        return combine(buchi, LTL_NEXT, left, left);
    case LTL_ALWAYS:
        return combine(buchi, release, constant(buchi, negated), left);
    case LTL_EVENTUALLY:
        return combine(buchi, until, constant(buchi, !negated), left);
    case LTL_AND:
        return combine(buchi, negated ? LTL_OR : LTL_AND, left, right);
    case LTL_UNTIL:
        return combine(buchi, until, left, right);
    case LTL_RELEASE:
        return combine(buchi, release, left, right);
    case LTL_WEAK_UNTIL:
        return combine(buchi, release, right, combine(buchi, either, left, right));
    default:
        return combine(buchi, either, left, right);
    }
}

static uint32_t state_number(Buchi *buchi, uint64_t obligations)
{
    void *known;
    if (g_hash_table_lookup_extended(buchi->numbers, &obligations, NULL, &known))
        return GPOINTER_TO_UINT(known);
    buchi->too_large |= buchi->states->len == MOST_BUCHI_STATES;
    g_hash_table_insert(buchi->numbers, g_memdup2(&obligations, sizeof obligations),
                        GUINT_TO_POINTER(buchi->states->len));
    g_array_append_val(buchi->states, obligations);
    return buchi->states->len - 1;
}

static unsigned hash_word(const void *word)
{
    return (unsigned)(*(const uint64_t *)word * 0x9e3779b97f4a7c15U >> 32);
}

static unsigned hash_situation(const void *key)
{
    const Situation *situation = key;
    return hash_word(&situation->letter) + situation->state;
}

static gboolean same_situation(const void *a, const void *b)
{
    const Situation *first = a, *second = b;
    return first->letter == second->letter && first->state == second->state;
}

static void free_array(void *array)
{
    if (array)
        g_array_unref(array);
}

Buchi *buchi_new(const Ltl *formula)
{
    Buchi *buchi = g_new0(Buchi, 1);
    buchi->parts = g_array_new(FALSE, FALSE, sizeof(Part));
    buchi->states = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    buchi->numbers = g_hash_table_new_full(hash_word, g_int64_equal, g_free, NULL);
    buchi->moves = g_hash_table_new_full(hash_situation, same_situation, g_free, free_array);
    uint32_t root = normalise(buchi, formula, true);
    oblige(buchi, root);
    state_number(buchi, part_at(buchi, root)->obligation);
    if (buchi->too_large)
        g_clear_pointer(&buchi, buchi_free);
    return buchi;
}

void buchi_free(Buchi *buchi)
{
    if (!buchi)
        return;
    g_array_unref(buchi->parts);
    g_array_unref(buchi->states);
    g_hash_table_unref(buchi->numbers);
    g_hash_table_unref(buchi->moves);
    g_free(buchi);
}

uint32_t buchi_eventuality_count(const Buchi *buchi)
{
    return buchi->eventuality_count;
}

static uint64_t obligations_of(const Buchi *buchi, uint32_t state)
{
    return g_array_index(buchi->states, uint64_t, state);
}

static bool asks_no_more(Way a, Way b)
{
    return !(a.next & ~b.next) && !(a.postponed & ~b.postponed) && a.clock == b.clock;
}

/* Keeps only the ways that no other is easier than. */
static void add_way(Buchi *buchi, GArray *ways, Way way)
{
    for (uint32_t i = ways->len; i-- > 0;) {
        if (asks_no_more(g_array_index(ways, Way, i), way))
            return;
        if (asks_no_more(way, g_array_index(ways, Way, i)))
            g_array_remove_index(ways, i);
    }
    buchi->too_large |= ways->len == MOST_WAYS;
    if (!buchi->too_large)
        g_array_append_val(ways, way);
}

static void add_each(Buchi *buchi, GArray *ways, const GArray *from, Way also)
{
    for (uint32_t i = 0; !buchi->too_large && i < from->len; i++) {
        Way way = g_array_index(from, Way, i);
        add_way(
            buchi, ways,
            (Way){way.next | also.next, way.postponed | also.postponed, way.clock | also.clock});
    }
}

static void add_pairs(Buchi *buchi, GArray *ways, const GArray *first, const GArray *second)
{
    for (uint32_t i = 0; i < second->len; i++)
        add_each(buchi, ways, first, g_array_index(second, Way, i));
}

static bool literal_holds(const Part *part, Letter letter)
{
    return part->op == LTL_TRUE || (part->op == LTL_ATOM && letter & part->atoms) ||
           (part->op == LTL_NOT && !(letter & part->atoms));
}

/* `known` holds the ways of each part, or NULL. */
static const GArray *ways_of(Buchi *buchi, uint32_t number, Letter letter, GPtrArray *known)
{
    if (known->pdata[number])
        return known->pdata[number];
    const Part *part = part_at(buchi, number);
    GArray *ways = known->pdata[number] = g_array_new(FALSE, FALSE, sizeof(Way));
    if (part->op == LTL_NEXT)
        add_way(buchi, ways, (Way){part_at(buchi, part->left)->obligation});
    else if (literal_holds(part, letter | CLOCK_ATOMS))
        add_way(buchi, ways, (Way){.clock = part->atoms & CLOCK_ATOMS});
    if (part->op < LTL_AND)
        return ways;
    const GArray *left = ways_of(buchi, part->left, letter, known);
    const GArray *right = ways_of(buchi, part->right, letter, known);
    if (part->op == LTL_AND || part->op == LTL_RELEASE)
        add_pairs(buchi, ways, left, right);
    else
        add_each(buchi, ways, right, (Way){0});
    if (part->op != LTL_AND)
        add_each(buchi, ways, part->op == LTL_RELEASE ? right : left,
                 part->op == LTL_OR ? (Way){0} : (Way){part->obligation, part->eventuality});
    return ways;
}

static GArray *make_moves(Buchi *buchi, Situation situation)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(free_array);
    g_ptr_array_set_size(known, (int)buchi->parts->len);
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Way));
    add_way(buchi, ways, (Way){0});
    for (uint32_t bit = 0; bit < buchi->obligation_count; bit++) {
        if (!(obligations_of(buchi, situation.state) & BIT(bit)))
            continue;
        g_autoptr(GArray) before = ways;
        ways = g_array_new(FALSE, FALSE, sizeof(Way));
        add_pairs(buchi, ways, before,
                  ways_of(buchi, buchi->obligations[bit], situation.letter, known));
    }
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(BuchiMove));
    for (uint32_t i = 0; i < ways->len; i++) {
        Way way = g_array_index(ways, Way, i);
        BuchiMove move = {state_number(buchi, way.next), way.postponed, way.clock};
        g_array_append_val(moves, move);
    }
    return moves;
}

const GArray *buchi_moves(Buchi *buchi, uint32_t state, Letter letter)
{
    Situation situation = {letter, state};
    GArray *moves = g_hash_table_lookup(buchi->moves, &situation);
    if (!moves) {
        moves = make_moves(buchi, situation);
        g_hash_table_insert(buchi->moves, g_memdup2(&situation, sizeof situation), moves);
    }
    return buchi->too_large ? NULL : moves;
}

/* On a word of one letter, until and release both come down to their right side. */
static bool holds_for_ever(const Buchi *buchi, uint32_t number, Letter letter)
{
    const Part *part = part_at(buchi, number);
    if (part->op == LTL_AND)
        return holds_for_ever(buchi, part->left, letter) &&
               holds_for_ever(buchi, part->right, letter);
    if (part->op == LTL_OR && holds_for_ever(buchi, part->left, letter))
        return true;
    return part->op < LTL_NEXT ? literal_holds(part, letter)
                               : holds_for_ever(buchi, part->right, letter);
}

bool buchi_accepts_repetition(const Buchi *buchi, uint32_t state, Letter letter)
{
    for (uint32_t bit = 0; bit < buchi->obligation_count; bit++)
        if (obligations_of(buchi, state) & BIT(bit) &&
            !holds_for_ever(buchi, buchi->obligations[bit], letter))
            return false;
    return true;
}

bool buchi_is_decided(const Buchi *buchi, uint32_t state)
{
    return !obligations_of(buchi, state);
}

bool buchi_reads_clock(const Buchi *buchi, uint32_t state)
{
    return obligations_of(buchi, state) & buchi->clock_readers;
}
