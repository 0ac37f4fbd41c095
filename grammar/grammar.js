// UPPAAL's modelling and query language. After a change, run `make -C build grammar`.
//
// A text starts with a marker, the byte 1 and a letter, that says which part of the language it is.
// Words that UPPAAL reserved late, such as double, deadlock and sqrt, are plain identifiers here,
// so that older models may use them as names.

const PREC = {
  quantifier: 1, assignment: 2, or: 3, and: 4, bit_or: 5, bit_xor: 6, bit_and: 7, equality: 8,
  order: 9, extreme: 10, shift: 11, sum: 12, product: 13, power: 14, prefix: 15, postfix: 16,
};

const BINARY = [
  [PREC.or, ['||', 'or', 'xor', 'imply']],
  [PREC.and, ['&&', 'and']],
  [PREC.bit_or, ['|']],
  [PREC.bit_xor, ['^']],
  [PREC.bit_and, ['&']],
  [PREC.equality, ['==', '!=']],
  [PREC.order, ['<', '<=', '>=', '>', '=<', '=>']],
  [PREC.extreme, ['<?', '>?']],
  [PREC.shift, ['<<', '>>']],
  [PREC.sum, ['+', '-']],
  [PREC.product, ['*', '/', '%']],
  [PREC.power, ['**']],
];

// From the loosest to the tightest.
const TEMPORAL = [
  [prec.right, ['->', 'imply']],
  [prec.left, ['||', 'or']],
  [prec.left, ['&&', 'and']],
  [prec.right, ['U', 'W', 'R']],
];

const ASSIGNMENTS = ['=', ':=', '+=', '-=', '*=', '/=', '%=', '|=', '&=', '^=', '<<=', '>>='];

const list = (item, separator = ',') => seq(item, repeat(seq(separator, item)));
const operator = (...words) => field('operator', words.length > 1 ? choice(...words) : words[0]);
const name = $ => field('name', $.identifier);
const label = (word, content) => seq(word, field('value', content), ';');
const parameters = $ => seq('(', optional(field('parameters', $.parameters)), ')');
const callArguments = $ => seq('(', optional(list($._expression)), ')');

module.exports = grammar({
  name: 'uppaal',
  inline: $ => [$._value],
  word: $ => $.identifier,
  extras: $ => [/[ \t\r\n\f]/, /\\[ \t]*\r?\n/, $.comment],
  conflicts: $ => [
    [$.quantifier, $._soft_keyword],
    [$.qualifier, $.old_constants],
    [$.type, $.parameter],
  ],

  rules: {
    text: $ => choice(
      seq('\x01D', repeat($._item)),
      seq('\x01P', optional($.parameters)),
      seq('\x01E', optional($.expressions)),
      seq('\x01B', optional($.bindings)),
      seq('\x01S', optional($.synchronisation)),
      seq('\x01R', optional($.rate)),
      seq('\x01Q', optional(choice($.path_query, $.leads_to, $.extremum, $.ltl, $.pattern))),
      seq('\x01W', repeat(choice($._word, $.braces))),
    ),

    // Declarations, the system section and whole XTA files

    _item: $ => choice(
      $._local_item, $.process, $.instantiation, $.system, $.channel_priorities, $.update_hook,
      $.import, $.dynamic, $.progress, $.gantt, $.query,
    ),
    _local_item: $ => choice($.variables, $.old_constants, $.typedef, $.function, $.empty),
    empty: _ => ';',

    variables: $ => seq(field('type', $.type), list($.declarator), ';'),
    declarator: $ => seq(
      name($), repeat($.dimension), optional(seq(choice('=', ':='), field('value', $._initialiser))),
    ),
    dimension: $ => seq('[', field('value', choice($._expression, alias($._range, $.type))), ']'),
    _initialiser: $ => choice($._expression, $.initialisers),
    initialisers: $ => seq('{', list(choice($._initialiser, $.named_initialiser)), '}'),
    named_initialiser: $ => seq(name($), ':', field('value', $._initialiser)),
    old_constants: $ => prec.dynamic(1, seq('const', list(alias($._old_constant, $.declarator)), ';')),
    // No assignment as the value, or `const T x = 1;` would read as one of these.
    _old_constant: $ =>
      seq(name($), repeat($.dimension), field('value', choice($._value, $.initialisers))),
    typedef: $ => seq('typedef', field('type', $.type), list($.declarator), ';'),

    type: $ => seq(repeat($.qualifier), choice(
      name($),
      operator('bool', 'clock', 'chan', 'void', alias(/hybrid[ \t\r\n]+clock/, 'hybrid clock')),
      $._range,
      seq(operator('struct'), '{', repeat1($.variables), '}'),
    )),
    _range: $ => choice(
      seq(operator('int'),
        optional(seq('[', field('left', $._expression), ',', field('right', $._expression), ']'))),
      seq(operator('scalar'), '[', field('value', $._expression), ']'),
    ),
    qualifier: _ => choice('const', 'meta', 'urgent', 'broadcast'),

    // Version 3 wrote (int a, b; const c), and passed all but constants by reference.
    parameters: $ => list($.parameter, choice(',', operator(';'))),
    parameter: $ => seq(
      optional(choice(seq(field('type', $.type), optional(operator('&'))), $.qualifier)),
      name($), repeat($.dimension),
    ),

    function: $ => seq(field('type', $.type), name($), parameters($), field('body', $.block)),
    import: $ => seq('import', field('value', $.string),
      choice($.prototype, seq('{', repeat1($.prototype), '}', ';'))),
    prototype: $ => seq(
      optional(seq(field('left', $.identifier), '=')),
      field('type', $.type), name($), parameters($), ';',
    ),
    dynamic: $ => seq('dynamic', name($), parameters($), ';'),
    update_hook: $ =>
      seq(operator('before_update', 'after_update'), '{', field('value', $.expressions), '}'),
    channel_priorities: $ => seq('chan', 'priority', list($.priority_level, '<'), ';'),
    priority_level: $ => list($._channel),
    _channel: $ => choice($.identifier, alias($._channel_element, $.index)),
    _channel_element: $ => seq(field('left', $._channel), '[', field('right', $._expression), ']'),

    instantiation: $ => seq(
      name($), optional(parameters($)), operator('=', ':='),
      field('value', $.identifier), callArguments($), ';',
    ),
    system: $ => seq('system', list(alias($._names, $.priority_level), '<'), ';'),
    _names: $ => list($.identifier),
    progress: $ => seq('progress', '{', repeat(seq(list($._expression, ':'), ';')), '}'),
    gantt: $ => seq('gantt', '{', repeat($.gantt_row), '}'),
    gantt_row: $ => seq(
      name($), optional(seq('(', field('parameters', $.bindings), ')')), ':', list($.gantt_bar), ';',
    ),
    gantt_bar: $ => seq(
      optional(seq('for', '(', field('parameters', $.bindings), ')')),
      $._expression, '->', $._expression,
    ),
    query: $ => seq('query', field('value', $.braces)),

    // Automata in XTA files

    process: $ => seq(
      'process', name($), optional(parameters($)), '{', repeat($._local_item),
      optional(seq($.states, repeat(choice($.branchpoints, $.committed, $.urgent, $.init)),
        optional($.transitions))),
      '}',
    ),
    states: $ => seq('state', list($.state), ';'),
    state: $ => seq(name($), optional(seq(
      '{', optional(field('left', $.expressions)), optional(seq(';', field('right', $.rate))), '}',
    ))),
    branchpoints: $ => seq('branchpoint', $._names, ';'),
    committed: $ => seq('commit', $._names, ';'),
    urgent: $ => seq('urgent', $._names, ';'),
    init: $ => seq('init', name($), ';'),
    transitions: $ => seq('trans', list($.transition), ';'),
    transition: $ => seq(
      optional(field('left', $.identifier)), operator('->', '-u->'), field('right', $.identifier),
      '{', optional($.select), optional($.guard), optional($.sync), optional($.assign),
      optional($.probability), '}',
    ),
    select: $ => label('select', $.bindings),
    guard: $ => label('guard', $.expressions),
    sync: $ => label('sync', $.synchronisation),
    assign: $ => label('assign', $.expressions),
    probability: $ => label('probability', $.expressions),

    // Labels

    expressions: $ => list($._expression),
    bindings: $ => list($.binding),
    binding: $ => seq(name($), ':', field('type', $.type)),
    synchronisation: $ => seq(field('value', $._expression), optional(operator('!', '?'))),
    rate: $ => seq($._expression, optional(seq(':', $._expression))),

    // Statements

    block: $ => seq('{', repeat(choice($.variables, $.typedef, $._statement)), '}'),
    _statement: $ => choice(
      $.block, $.empty, $.expression_statement, $.if, $.while, $.do, $.for, $.for_each, $.return,
      $.assert,
    ),
    expression_statement: $ => seq(field('value', $._expression), ';'),
    if: $ => prec.right(seq(
      'if', '(', field('condition', $.expressions), ')', field('left', $._statement),
      optional(seq('else', field('right', $._statement))),
    )),
    while: $ => seq('while', '(', field('condition', $.expressions), ')', field('body', $._statement)),
    do: $ => seq(
      'do', field('body', $._statement), 'while', '(', field('condition', $.expressions), ')', ';',
    ),
    for: $ => seq(
      'for', '(', field('left', $.expressions), ';', field('condition', $.expressions), ';',
      field('right', $.expressions), ')', field('body', $._statement),
    ),
    for_each: $ => seq('for', '(', field('parameters', $.binding), ')', field('body', $._statement)),
    return: $ => seq('return', optional(field('value', $._expression)), ';'),
    assert: $ => seq('assert', field('value', $._expression), ';'),

    // Expressions

    _expression: $ => choice($._value, $.assignment),
    _value: $ => choice(
      $.identifier, alias($._soft_keyword, $.identifier), $.number, $.real, $.boolean, $.string,
      $.parenthesised, $.index, $.member, $.call, $.postfix, $.prefix, $.binary, $.conditional,
      $.quantifier, $.spawn,
    ),
    _soft_keyword: _ => choice('sum', 'foreach', 'spawn', 'sup', 'inf', 'bounds'),
    parenthesised: $ => seq('(', field('value', $._expression), ')'),
    index: $ => prec(PREC.postfix,
      seq(field('left', $._expression), '[', field('right', $._expression), ']')),
    member: $ => prec(PREC.postfix, seq(field('left', $._expression), '.', name($))),
    call: $ => prec(PREC.postfix, seq(field('left', $._expression), callArguments($))),
    postfix: $ => prec(PREC.postfix, seq(field('value', $._expression), operator('++', '--', "'"))),
    prefix: $ => prec.right(PREC.prefix,
      seq(operator('-', '+', '!', 'not', '++', '--'), field('value', $._expression))),
    binary: $ => choice(...BINARY.map(([level, words]) => prec.left(level,
      seq(field('left', $._expression), operator(...words), field('right', $._expression))))),
    conditional: $ => prec.right(PREC.assignment, seq(
      field('condition', $._expression), '?', field('left', $._expression), ':',
      field('right', $._expression),
    )),
    assignment: $ => prec.right(PREC.assignment,
      seq(field('left', $._expression), operator(...ASSIGNMENTS), field('right', $._expression))),
    quantifier: $ => seq(
      operator('forall', 'exists', 'sum', 'foreach'), '(', field('parameters', $.binding), ')',
      $._quantified,
    ),
    _quantified: $ => prec.right(PREC.quantifier, field('body', $._expression)),
    spawn: $ => seq('spawn', name($), callArguments($)),

    // Queries

    path_query: $ => seq(field('operator', $.path_quantifier), field('value', $._expression)),
    path_quantifier: _ => /[AE][ \t]*(<[ \t]*>|\[[ \t]*\])/,
    leads_to: $ => seq(field('left', $._expression), '-->', field('right', $._expression)),
    extremum: $ => seq(
      operator('sup', 'inf', 'bounds'), optional(seq('{', field('condition', $._expression), '}')),
      ':', list($._expression),
    ),

    // With its colon, so that `ltl` and `pattern` stay free as names.
    ltl: $ => seq(alias(/ltl[ \t]*:/, 'ltl:'), field('value', $._temporal)),
    _temporal: $ => choice($.atom, $.boolean, $.temporal, alias($._temporal_group, $.parenthesised)),
    _temporal_group: $ => seq('(', field('value', $._temporal), ')'),
    temporal: $ => choice(
      prec(PREC.prefix,
        seq(operator('!', 'not', 'G', 'F', 'X', 'GF', 'FG'), field('left', $._temporal))),
      ...TEMPORAL.map(([associate, words], level) => associate(level + 1,
        seq(field('left', $._temporal), operator(...words), field('right', $._temporal)))),
    ),
    // It is empty while the pattern builder waits for it.
    atom: $ => seq('{',
      optional(seq(optional(seq(field('name', $.identifier), ':')), field('value', $.synchronisation))),
      '}'),
    // core/pattern knows which rows of words are patterns.
    pattern: $ =>
      seq(alias(/pattern[ \t]*:/, 'pattern:'), repeat1(choice($.identifier, $.number, $.atom))),

    // The statistical and game queries change with each version and are never run, so they are
    // read as a row of words: enough to name the feature and to find the names in them.
    _word: $ => choice($.identifier, $.number, $.real, $.string, $.path_quantifier, $.sign),
    braces: $ => seq('{', repeat(choice($._word, $.braces)), '}'),
    sign: _ => /[-+*\/%&|^!<>=?:;,.'#()\[\]\\]/,

    identifier: _ => /[A-Za-z_][A-Za-z0-9_$#]*/,
    number: _ => /[0-9]+/,
    real: _ => /[0-9]+(\.[0-9]+([eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)/,
    boolean: _ => choice('true', 'false'),
    string: _ => /"[^"\n]*"/,
    comment: _ => token(choice(/\/\/[^\n]*/, /\/\*[^*]*\*+([^\/*][^*]*\*+)*\//)),
  },
});
