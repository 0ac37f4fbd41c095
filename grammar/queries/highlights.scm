; Where two patterns capture the same text, the first one wins.

(comment) @comment
[(number) (real) (boolean)] @number
(string) @string

(type name: (identifier) @type)
(typedef (declarator name: (identifier) @type))
["int" "bool" "clock" "hybrid clock" "chan" "void" "scalar" "struct"] @type

(function name: (identifier) @function)
(prototype name: (identifier) @function)
(call left: (identifier) @function)

(path_quantifier) @keyword
(quantifier ["forall" "exists" "sum" "foreach"] @keyword)
(extremum ["sup" "inf" "bounds"] @keyword)
["ltl:" "pattern:" "G" "F" "X" "GF" "FG" "U" "W" "R"] @keyword
(spawn "spawn" @keyword)
[
  "const" "meta" "urgent" "broadcast" "typedef" "priority" "import" "dynamic" "before_update"
  "after_update" "system" "progress" "gantt" "query" "process" "state" "branchpoint" "commit"
  "init" "trans" "select" "guard" "sync" "assign" "probability" "if" "else" "while" "do" "for"
  "return" "assert" "and" "or" "xor" "imply" "not" "-->"
] @keyword

[
  "||" "&&" "|" "^" "&" "==" "!=" "<" "<=" ">=" ">" "=<" "=>" "<?" ">?" "<<" ">>" "+" "-" "*" "/"
  "%" "**" "=" ":=" "+=" "-=" "*=" "/=" "%=" "|=" "&=" "^=" "<<=" ">>=" "++" "--" "!" "?" "'"
  "->" "-u->"
] @operator
