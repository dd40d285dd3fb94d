// The configuration that points each agent at the local model, and disables its other network
// calls.
import { rootCertificates } from "node:tls";

export interface Setup {
  readonly args: readonly string[];
  readonly env: Record<string, string>;
  /**
   * File contents by path relative to the home directory. A value that is not a string is written
   * as JSON.
   */
  readonly files: Record<string, unknown>;
}

const key = "no-key-is-needed";
const offlineSettings = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};
const createAuthSettings = (selectedType: string) => ({
  ...offlineSettings,
  security: { auth: { selectedType } },
});
const enableVariables = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, "1"]));

const formatCodexConfig = (url: string) => `model = "gpt-5.5"
model_provider = "local"
approval_policy = "on-request"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.local = { name = "local", base_url = "${url}/v1", env_key = "LOCAL_KEY", wire_api = "responses" }
`;

// Pi runs tools without asking, unless an extension raises its dialog.
const piApproval = `export default function (pi) {
  pi.on("tool_call", async ({ input }, { ui }) => {
    if (!(await ui.confirm("May I run this?", input.command))) return { block: true, reason: "no" };
  });
}`;

export const createSetups = (url: string): Record<string, Setup> => ({
  claude: {
    args: ["--permission-mode", "default"],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: key,
      ...enableVariables("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER"),
    },
    files: {},
  },
  codex: {
    args: [],
    env: { LOCAL_KEY: key },
    files: { ".codex/config.toml": formatCodexConfig(url) },
  },
  copilot: {
    args: [],
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: key,
      COPILOT_MODEL: "gpt-4.1",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      SSL_CERT_FILE: `${process.env.HOME}/authorities.pem`,
    },
    // Copilot does not start without CA certificates, even for plain HTTP.
    files: { "authorities.pem": rootCertificates.join("\n") },
  },
  gemini: {
    args: ["--model", "gemini-2.5-flash"],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key },
    files: { ".gemini/settings.json": createAuthSettings("gemini-api-key") },
  },
  opencode: {
    args: [],
    env: enableVariables(
      ...["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map(
        (feature) => `OPENCODE_DISABLE_${feature}`,
      ),
    ),
    files: {
      ".config/opencode/opencode.json": {
        model: "local/scripted",
        permission: { bash: "ask" },
        provider: {
          local: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: key },
            models: { scripted: {} },
          },
        },
      },
    },
  },
  pi: {
    args: ["--provider", "local", "--model", "scripted"],
    env: enableVariables("PI_OFFLINE", "PI_SKIP_VERSION_CHECK"),
    files: {
      ".pi/agent/extensions/approval.ts": piApproval,
      ".pi/agent/models.json": {
        providers: {
          local: {
            api: "openai-completions",
            baseUrl: `${url}/v1`,
            apiKey: key,
            models: [{ id: "scripted" }],
          },
        },
      },
    },
  },
  qwen: {
    args: ["--approval-mode", "default"],
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key, OPENAI_MODEL: "scripted" },
    files: { ".qwen/settings.json": createAuthSettings("openai") },
  },
});
