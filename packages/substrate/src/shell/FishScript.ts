import { fishRunScript } from "./FishRunScript.ts";
import { pagerVariables, runPager } from "./RunProtocol.ts";

/** Sourced after the user's configuration. */
export const fishScript: string = `\
set -g __phux_aid "aid=$argv[1]"
set -g __phux_prompts 0
${fishRunScript}
function __phux_preexec --on-event fish_preexec
    printf '\\e]133;C;%s\\a' $__phux_aid
    set -q __phux_run; or return
    __phux_restore fish_history ''
    # The server sets a scroll region for a command that is taller than the screen.
    printf '\\e7\\e[r\\e8\\e]7770;%s\\a' $__phux_run
end

function __phux_postexec --on-event fish_postexec
    set -l code $status
    if set -q __phux_run
        printf '\\e]7770;%s;%s\\a' $__phux_run $code
        set -e __phux_run
        for name in ${pagerVariables.join(" ")}
            __phux_restore $name '${runPager}'
        end
    end
    printf '\\e]133;D;%s;%s\\a' $code $__phux_aid
end

function __phux_end_prompt
    set -l mark \\e"]133;B;$__phux_aid"\\a
    set -l start \\e"]133;A;$__phux_aid"\\a
    # fish 4 discards escape sequences that it does not know, such as the run key.
    string match -q '3.*' $version; and set start \\e"]7770;$__phux_token;ready"\\a$start
    set -l lines (string replace -a -- $mark '' $argv '' | string replace -a -- $start '')
    set -q lines[2]; and set -e lines[-1]
    # A repaint, as after a job's notice, fires no event and would otherwise pass for typed text.
    set lines[1] "$start$lines[1]"
    set lines[-1] "$lines[-1]$mark"
    string join \\n -- $lines
end

function __phux_prompt --on-event fish_prompt
    functions -q fish_prompt; or return
    string match -q '*__phux_end_prompt*' -- (functions fish_prompt); and return
    # Each copy has its own name, since a new prompt may call the one that it replaced.
    set __phux_prompts (math $__phux_prompts + 1)
    functions -c fish_prompt __phux_prompt_$__phux_prompts
    eval "function fish_prompt; __phux_end_prompt (__phux_prompt_$__phux_prompts); end"
end
`;
