# shellcheck shell=bash
# Completion for libretto.

_libretto() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    case $before in
    --format) choices='jsonl csv table' ;;
    --paging) choices='link cursor last-item page offset' ;;
    --flow) choices='token basic password client-credentials device browser' ;;
    --parser) choices='fast foundation' ;;
    *)
        if [[ $word == -* ]]; then
            choices='--base --header --data --output --continue --profile --all --format --columns --items --next --cursor-param
                --paging --backwards --strict --parallel --max-items --resume --timeout --max-body --retries
                --parser --cacert --cert --key --proxy --insecure --port --verbose --help --version
                --cookies --scheme --flow --client-id --username --scope --redirect --command
                --env --form --force --include --curl --ids'
        elif ((COMP_CWORD == 1)); then
            choices='endpoints get post put patch delete head call swift demo add login logout profiles'
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no match, the shell offers files.
complete -o default -F _libretto libretto
