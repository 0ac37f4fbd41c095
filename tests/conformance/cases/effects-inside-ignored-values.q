E<> P.b && i == 1
E<> P.b && n == 1
E<> P.b && m == 1
E<> P.c && m == 2
