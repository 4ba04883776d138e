function __ompiup_complete
    set -l answer (ompiup complete -- (commandline --current-process --cut-at-cursor | string collect) 2>/dev/null)
    if set -q answer[2]
        printf '%s\n' $answer[2..-1]
    else if test "$answer[1]" = files
        __fish_complete_path (commandline --current-token --cut-at-cursor)
    end
end
complete --command ompiup --no-files --arguments '(__ompiup_complete)'
