# Completion of tazone for bash, from "tazone completion bash".

# These three take the sub-command, and set what to offer: words, endings of files, and folders.
_tazone_options() {
    case $1 in
    # @OPTIONS@
    esac
}

# Fails if the option takes no value.
_tazone_value() {
    case $1:$2 in
    # @VALUES@
    *) return 1 ;;
    esac
}

_tazone_operand() {
    case $1:$2 in
    # @OPERANDS@
    esac
}

_tazone_offer() {
    local name ending
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$1")
    [[ $folders ]] || return 0
    compopt -o filenames 2>/dev/null
    while IFS= read -r name; do
        COMPREPLY+=("$name")
    done < <(compgen -d -- "$1")
    [[ $endings ]] || return 0
    while IFS= read -r name; do
        ending=${name##*.}
        [[ $endings != '*' && " $endings " != *" ${ending,,} "* ]] || COMPREPLY+=("$name")
    done < <(compgen -f -- "$1")
}

_tazone() {
    # @SUBCOMMANDS@
    local typed=$2 subcommand='' option='' operand=1 only_operands='' words='' endings='' folders=''
    local at word
    # bash makes three words of --order=dfs, and of N=4.
    for ((at = 1; at < COMP_CWORD; at++)); do
        word=${COMP_WORDS[at]}
        if [[ $word == = ]]; then
            [[ $option ]] || option=value
        elif [[ $option ]]; then
            option=''
        elif [[ $word == -- ]]; then
            only_operands=yes
        elif [[ $word == -?* && ! $only_operands ]]; then
            _tazone_value "$subcommand" "$word" && option=$word
        elif [[ ! $subcommand && $operand == 1 && " $subcommands " == *" $word "* ]]; then
            subcommand=$word
        else
            operand=$((operand + 1))
        fi
    done
    words='' endings='' folders=''
    if [[ $option || ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        _tazone_value "$subcommand" "$option"
    elif [[ $typed == -* && ! $only_operands ]]; then
        _tazone_options "$subcommand"
    else
        _tazone_operand "$subcommand" "$operand"
        [[ $subcommand || $operand != 1 ]] || words=$subcommands
    fi
    _tazone_offer "$typed"
}

complete -F _tazone tazone
