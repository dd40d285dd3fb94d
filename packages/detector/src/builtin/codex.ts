export const codex: string = String.raw`
kind = "codex"
label = "Codex"
binaries = ["codex"]
startup-ms = 10000
idle-status-interrupts = true

[[rules]]
id = "title-action-required"
state = "blocked"
priority = 50
region = "title"
match = { line-regex = '^\[ [!.] \] Action Required' }

[[rules]]
id = "title-spinner"
state = "working"
priority = 50
region = "title"
match = { line-regex = '^[⠁-⣿] ' }

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "footer-interrupt"
state = "working"
priority = 50
region = "below-composer"
match = { line-regex = '(?:^ *|· )esc to interrupt' }

[[rules]]
id = "status"
state = "working"
priority = 50
region = "above-composer(4)"
match = { line-regex = '^[•◦] .*\(\d[\dhms ]* • esc to' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

# Codex draws a composer while it loads, which its start-up dialogs then replace.
[[rules]]
id = "loading"
skip-state-update = true
region = "viewport"
match = { regex = '⣿{6}(?:.*\n)+› .*\n+ +\? for shortcuts\n*\z' }

[input]
paste-pause-ms = 0
interrupt-keys = ["Escape"]

[composer]
first = '^(?:› ?|! )'
continuation = '^(?:  |$)'
bottom = '^$'

[[dialogs]]
ends = '(?m)^ *› \d+\. .*\n(?: .*\n)*  (?:Press enter to|enter[ /]|tab to add notes).*(?:\n  .*)?\z'
top = '^  (?:Would you like to|Question \d+/\d|Folder access|Hooks need review)'

[transcript]
prompt = '^› '
reply = '^• '
continuation = '^  '
ignore = '^  Worked for \d.* • |^ +▸ |^  └ Tip: |^• (?:Model changed to |Questions \d+/\d+ answered|Working \(\d)'
folded = '^▸ Worked for '
interrupted = '(?m)^■ (Conversation interrupted).*(?:\n[^›•■].*)*\z'
error = '(?m)^■ (.*(?:\n[^›•■].*)*)\z'
`;
