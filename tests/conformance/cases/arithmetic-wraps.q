E<> n == INT32_MIN
E<> P.c && seed == -1770082073
E<> P.d
A[] true
