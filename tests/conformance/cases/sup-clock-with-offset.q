sup{P.b}: y - start
inf{P.b}: y - start
bounds{P.b}: 1 + y - start
sup{P.c}: y - start
sup{P.b}: 7 - y
