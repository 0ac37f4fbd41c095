E<> P.b && n == 1
E<> P.c
