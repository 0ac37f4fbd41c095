E<> P.a
