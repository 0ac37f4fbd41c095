#compdef tazone
# Completion of tazone for zsh, from "tazone completion zsh".

_tazone() {
    local -a specs subcommands=(
        # @SUBCOMMANDS@
    )
    local subcommand='' curcontext=$curcontext result=1
    integer at=2
    while [[ $words[at] == --(ascii|json) ]] && ((at < CURRENT)); do
        ((++at))
    done
    if ((at == CURRENT)); then
        [[ $PREFIX == -* ]] || { _describe -t commands sub-command subcommands && result=0; }
    elif [[ -n ${(M)subcommands:#${words[at]}:*} ]]; then
        subcommand=$words[at]
        curcontext=${curcontext%:*:*}:tazone-$subcommand:
        shift $((at - 1)) words
        ((CURRENT -= at - 1))
    fi
    case $subcommand in
    # @SPECS@
    esac
    _arguments -S $specs && result=0
    return result
}

# From a folder of $fpath this file is the function itself; otherwise it has been sourced.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _tazone "$@"
else
    compdef _tazone tazone
fi
