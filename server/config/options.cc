#include "server/config/options.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/flags/choice_flag.h"
#include "core/flags/count_flag.h"
#include "core/flags/model_flags.h"
#include "server/access/tokens.h"
#include "server/storage/files.h"

namespace citecast {
namespace {

constexpr const char* kPrefix = "CITECAST_";
// Only flags start these, so that no leftover setting can.
constexpr const char* kActions = "Actions";
// Those of the tokens, the client and the build scripts.
constexpr std::array kOtherVariables = {
    "READ_TOKEN", "WRITE_TOKEN", "ADMIN_TOKEN", "SERVER",      "TOKEN",
    "TOKEN_FILE", "TLS",         "CA",          "CLIENT_CERT", "CLIENT_KEY",
    "TIMEOUT",    "BUILD_DIR",   "WERROR"};

void AddFlags(CLI::App& app, ServerOptions& options, std::string& config) {
  const auto text = [&](const std::string& flag, std::string& value,
                        const char* type, const std::string& help) {
    return app.add_option(flag, value, help)
        ->type_name(type)
        ->capture_default_str();
  };
  const auto limit = [&](const char* flag, uint32_t& value, const char* help) {
    AddCount(app, flag, value, help)
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
  };
  const auto seconds = [&](const char* flag, double& value, const char* help) {
    app.add_option(flag, value, help)
        ->check(CLI::Range(0.0, 1e9))
        ->capture_default_str();
  };
  text("--config", config, "FILE", "Settings as lines of `flag = value`");
  text("--data", options.data, "DIR",
       "Where the log and the snapshots are kept");
  text("--listen", options.listen, "HOST:PORT",
       "For gRPC; port 0 picks a free one");
  text("--http", options.http, "HOST:PORT",
       "For the page, the JSON API, probes and metrics; off for none");
  app.add_option("--http-hosts", options.http_hosts,
                 "Host names to answer to, beside localhost")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAME,...");
  for (size_t role = 0; role < kRoleNames.size(); ++role) {
    text(absl::StrCat("--", kRoleNames[role], "-token-file"),
         options.token_files[role], "FILE",
         absl::StrCat("Tokens of this role, one a line; or set ", kPrefix,
                      absl::AsciiStrToUpper(kRoleNames[role]), "_TOKEN"));
  }
  text("--tls-cert", options.tls_cert, "FILE",
       "The certificate chain for gRPC and HTTP");
  text("--tls-key", options.tls_key, "FILE", "Its private key");
  text("--tls-client-ca", options.tls_client_ca, "FILE",
       "Require client certificates from this authority");
  app.add_flag("--insecure", options.insecure,
               "Listen beyond loopback with no token or client certificates");
  app.add_option(
         "--memory-budget", options.memory_budget,
         "Refuse writes beyond this (default 80% of the container's memory)")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
      ->type_name("SIZE");
  limit("--max-streams", options.max_streams, "Streaming calls open at once");
  limit("--max-calls", options.max_calls, "Other calls in progress at once");
  limit("--max-queue", options.max_queue, "Requests waiting to be logged");
  seconds("--snapshot-seconds", options.snapshot_seconds,
          "Replay work that may build up before a snapshot");
  seconds("--shutdown-seconds", options.shutdown_seconds,
          "How long a stop may take");
  AddChoice(app, "--log-level", options.log_level, kLevelNames,
            "The least that is logged");
  app.add_option("--log", options.log.urls,
                 "Be a replica of the stream on these NATS servers")
      ->type_name("nats://HOST:PORT,...");
  text("--log-stream", options.log.stream, "NAME", "The JetStream stream");
  text("--log-credentials", options.log.credentials_file, "FILE",
       "A NATS .creds file");
  text("--log-ca", options.log.ca_file, "FILE",
       "The authority of the NATS servers; turns TLS on");
  text("--log-cert", options.log.certificate_file, "FILE",
       "A client certificate for NATS");
  text("--log-key", options.log.key_file, "FILE", "Its private key");
  text("--peer", options.peer, "HOST:PORT",
       "A replica to copy if --data is empty");
  text("--peer-ca", options.peer_ca, "FILE",
       "The authority of its certificate");
  app.add_flag("--allow-clear-token", options.allow_clear_token,
               "Send the admin token to a peer beyond loopback without TLS");
  app.add_flag(
         "--move-to-log", options.move_to_log,
         "Put the events of --data on the empty stream of --log, and exit")
      ->group(kActions);
  text("--restore", options.restore, "FILE",
       "Fill an empty --data from a backup, and exit")
      ->group(kActions);
  app.add_flag("--probe", options.probe,
               "Exit 0 if the server at --http is ready")
      ->group(kActions);
}

// The setting that a variable or a key names, or null.
CLI::Option* FindSetting(CLI::App& app, absl::string_view name) {
  const std::string flag =
      "--" + absl::AsciiStrToLower(absl::StrReplaceAll(name, {{"_", "-"}}));
  CLI::Option* option = app.get_option_no_throw(flag);
  return option != nullptr && option->get_configurable() &&
                 option->get_group() != kActions
             ? option
             : nullptr;
}

// Does nothing if a source that ranks higher has set it.
absl::Status Set(CLI::Option& option, const std::string& value,
                 absl::string_view source) {
  if (option.count() > 0) return absl::OkStatus();
  try {
    option.add_result(value)->run_callback();
    return absl::OkStatus();
  } catch (const CLI::Error& error) {
    return absl::InvalidArgumentError(absl::StrCat(source, ": ", error.what()));
  }
}

absl::Status ReadVariables(CLI::App& app, std::vector<std::string>& unknown) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const absl::string_view variable = *entry;
    const absl::string_view name = variable.substr(0, variable.find('='));
    absl::string_view rest = name;
    if (!absl::ConsumePrefix(&rest, kPrefix) || name == variable) continue;
    if (CLI::Option* option = FindSetting(app, rest)) {
      const std::string value(variable.substr(name.size() + 1));
      if (!value.empty()) RETURN_IF_ERROR(Set(*option, value, name));
    } else if (std::count(kOtherVariables.begin(), kOtherVariables.end(),
                          rest) == 0) {
      unknown.emplace_back(name);
    }
  }
  return absl::OkStatus();
}

absl::Status ReadFile(CLI::App& app, const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadSmallFile(path));
  std::istringstream in(std::string(absl::StripPrefix(text, "\xEF\xBB\xBF")));
  std::vector<const CLI::Option*> seen;
  for (const CLI::ConfigItem& item : CLI::ConfigTOML().from_config(in)) {
    CLI::Option* option = FindSetting(app, item.fullname());
    if (option == nullptr && item.parents.empty() &&
        item.inputs == std::vector<std::string>{"true"} &&
        !absl::StrContains(text, "true")) {
      // Not quoted, in case it is a token.
      return absl::InvalidArgumentError(
          absl::StrCat(path, ": a line is not `key = value`"));
    }
    const char* fault = nullptr;
    if (!item.parents.empty()) {
      fault = "is a section, and the file has none";
    } else if (option == nullptr || option->get_name() == "--config") {
      fault = "is an unknown key";
    } else if (item.inputs.size() != 1 ||
               std::count(seen.begin(), seen.end(), option) > 0) {
      fault = "needs exactly one value; quote any with spaces";
    }
    if (fault != nullptr) {
      // Only the first word, in case the line holds a secret.
      const std::string key =
          item.parents.empty() ? item.name : item.parents[0];
      return absl::InvalidArgumentError(absl::StrCat(
          path, ": ", Quoted(key.substr(0, key.find_first_of(" \t:"))), " ",
          fault));
    }
    seen.push_back(option);
    RETURN_IF_ERROR(Set(*option, item.inputs[0], path));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<ServerOptions>> ReadOptions(int argc,
                                                         char** argv) {
  ServerOptions options;
  ModelSettings settings;
  std::string config;
  CLI::App app("Says which papers will be cited next, over gRPC and HTTP.",
               "citecast-server");
  app.set_version_flag("--version", "citecast-server " CITECAST_VERSION);
  app.footer(
      "Each setting is also a variable, such as CITECAST_MAX_STREAMS.\n\n"
      "Example:\n  citecast-server --data /var/lib/citecast --q 1500");
  AddFlags(app, options, config);
  AddModelFlags(app, settings, options.threads);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    // Never a value, which may be a token.
    const std::string first = app.remaining().front();
    return absl::InvalidArgumentError(
        first.starts_with("--")
            ? absl::StrCat("unknown flag ",
                           Quoted(first.substr(0, first.find('='))),
                           " (see --help)")
            : "an argument belongs to no flag (see --help)");
  } catch (const CLI::Error& error) {
    return absl::InvalidArgumentError(
        absl::StrCat(error.what(), " (see --help)"));
  }
  RETURN_IF_ERROR(ReadVariables(app, options.unknown_variables));
  if (!config.empty()) RETURN_IF_ERROR(ReadFile(app, config));
  RETURN_IF_ERROR(settings.Validate());
  options.configure = GivenModelFlags(app, settings);
  return options;
}

}  // namespace citecast
