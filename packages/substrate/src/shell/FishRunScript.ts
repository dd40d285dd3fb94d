import { pagerVariables, runPager } from "./RunProtocol.ts";

/** fish's side of `RunProtocol.ts`. */
export const fishRunScript: string = `\
set -g __phux_token $argv[1]
set -g __phux_file (status dirname)/$argv[1].run

function __phux_load
    set -l text
    set -l draft (commandline)
    test -r $__phux_file; and read -z text <$__phux_file
    if test -n "$draft"; or test -z "$text"; or set -q __phux_run
        set -l refusal draft
        test -z "$text"; and set refusal unreadable
        printf '\\e]7770;%s;%s\\a' $__phux_token $refusal >/dev/tty
        return
    end
    set text (string split -m 1 \\n -- $text)
    set -g __phux_run $text[1]
    commandline -r -- $text[2]
    # fish would keep an invalid command in the editor. Under eval it fails instead.
    commandline --is-valid 2>/dev/null; or commandline -r -- "eval "(string escape -- $text[2])

    # The line goes to the unnamed history, which is never saved.
    set -q fish_history; and set -g __phux_saved_fish_history $fish_history
    set -g fish_history ''
    for name in ${pagerVariables.join(" ")}
        set -qg $name; and set -g __phux_saved_$name $$name
        set -qgx $name; and set -g __phux_exported_$name
        set -gx $name '${runPager}'
    end
    commandline -f execute
end

function __phux_restore
    set -l saved __phux_saved_$argv[1]
    if test "$$argv[1]" = "$argv[2]"
        set -eg $argv[1]
        set -q $saved; and set -g $argv[1] $$saved
        set -q __phux_exported_$argv[1]; and set -gx $argv[1] $$saved
    end
    set -eg $saved __phux_exported_$argv[1]
end

for mode in default insert visual replace replace_one
    bind -M $mode \\e\\[7770~ __phux_load
end
`;
