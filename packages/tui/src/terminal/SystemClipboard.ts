// Terminal.app and VTE ignore OSC 52, and no terminal acknowledges it.
import { once } from "node:events";

type Command = readonly [program: string, ...args: string[]];

/** Returns the clipboard tools for the user's desktop, in order of preference. */
function listCopyCommands({ SSH_CONNECTION, WAYLAND_DISPLAY, DISPLAY } = process.env): Command[] {
  // Over ssh, `pbcopy` would set the remote machine's clipboard. A forwarded display is the user's.
  if (process.platform === "darwin") return SSH_CONNECTION ? [] : [["pbcopy"]];
  const commands: Command[] = WAYLAND_DISPLAY ? [["wl-copy", "--type", "text/plain"]] : [];
  if (DISPLAY) commands.push(["xclip", "-selection", "clipboard"], ["xsel", "-i", "-b"]);
  return commands;
}

/** Returns whether a clipboard tool accepted `text`. */
export async function writeSystemClipboard(text: string): Promise<boolean> {
  for (const [program, ...args] of listCopyCommands()) {
    const { spawn } = await import("node:child_process");
    const child = spawn(program, args, {
      // `pbcopy` decodes its input according to the locale.
      env: program === "pbcopy" ? { ...process.env, LC_ALL: "en_US.UTF-8" } : process.env,
      // The other tools leave a process that serves the text, which must outlive this terminal.
      detached: program !== "pbcopy",
      stdio: ["pipe", "ignore", "ignore"],
      signal: AbortSignal.timeout(2000),
    });
    child.stdin.on("error", () => {}).end(text);
    const [exitCode] = (await once(child, "exit").catch(() => [])) as [number?];
    if (exitCode === 0) return true;
  }
  return false;
}
