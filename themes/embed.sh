#!/bin/sh
# embed.sh FOLDER SUFFIX FILE...
# Writes each file as a C initialiser, {"name", "text"}, so that the program needs no data files.
# The name is the file's path below FOLDER, without SUFFIX.
set -eu
folder=$1 suffix=$2
shift 2
for file in "$@"; do
    name=${file#"$folder"/}
    printf '{"%s",\n' "${name%"$suffix"}"
    sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' "$file"
    echo '},'
done
