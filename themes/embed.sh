#!/bin/sh
# Writes each text file as a C initialiser, {"name", "text"}, so that the program needs no data files.
set -eu
for file in "$@"; do
    printf '{"%s",\n' "$(basename "$file" .ini)"
    sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' "$file"
    echo '},'
done
