#include "server/replica/jetstream.h"

#include <nats/nats.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "server/support/log.h"

namespace citecast {
namespace {

constexpr int64_t kRequestMilliseconds = 2000;
// Outlasts an election, and is far inside the window for duplicates.
constexpr absl::Duration kPublishFor = absl::Seconds(12);
constexpr absl::Duration kDuplicateWindow = absl::Minutes(2);
constexpr absl::Duration kLeastDuplicateWindow = absl::Minutes(1);
// Enough to reach another server of a cluster.
constexpr absl::Duration kReconnectFor = absl::Seconds(2);
constexpr absl::Duration kRetryAfter = absl::Milliseconds(100);
constexpr size_t kHeaderBytes = 512;  // Headers count as payload.
constexpr int kCopies = 3;

template <typename T, void (*destroy)(T*)>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(it); }

  T* it = nullptr;
};

absl::StatusCode CodeOf(natsStatus status, jsErrCode code) {
  if (code == JSStreamStoreFailedErr || code == JSAccountResourcesExceededErr ||
      code == JSStorageResourcesExceededErr) {
    return absl::StatusCode::kResourceExhausted;
  }
  const bool is_lasting =
      status == NATS_CONNECTION_AUTH_FAILED || status == NATS_NOT_PERMITTED ||
      status == NATS_SSL_ERROR || status == NATS_INVALID_ARG ||
      status == NATS_MAX_PAYLOAD || status == NATS_SECURE_CONNECTION_WANTED ||
      status == NATS_SECURE_CONNECTION_REQUIRED ||
      code == JSStreamMessageExceedsMaximumErr || code == JSStreamSealedErr ||
      code == JSStreamSubjectOverlapErr;
  return is_lasting ? absl::StatusCode::kFailedPrecondition
                    : absl::StatusCode::kUnavailable;
}

// For the thread's last call. The library's longer text is JetStream's own if
// there is a `code`. Otherwise it can hold a URL, and so a password.
absl::Status Failure(absl::string_view action, natsStatus status,
                     jsErrCode code = {}) {
  std::string reason = natsStatus_GetText(status);
  if (const char* text = nats_GetLastError(nullptr);
      code != 0 && text != nullptr) {
    // It starts with a place in the library's source.
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(text, absl::MaxSplits("): ", 1));
    reason = absl::StrCat(parts.second, " (JetStream error ", code, ")");
  } else if (status == NATS_SSL_ERROR) {
    reason +=
        "; check --log-ca, --log-cert, and that its certificate names the host";
  } else if (status == NATS_NO_RESPONDERS) {
    reason += "; JetStream is off, or has no leader";
  }
  return {CodeOf(status, code),
          absl::StrCat("NATS: cannot ", action, ": ", reason)};
}

class JetStream final : public MessageStream {
 public:
  explicit JetStream(const NatsOptions& options)
      : name_(options.stream),
        subject_(absl::StrCat("citecast.", name_, ".events")),
        news_subject_(absl::StrCat("citecast.", name_, ".news")) {}

  absl::Status Configure(const NatsOptions& given) {
    const auto check = [](const char* flag, natsStatus status) {
      return status == NATS_OK
                 ? absl::OkStatus()
                 : absl::InvalidArgumentError(absl::StrCat(
                       flag, " cannot be used: ", natsStatus_GetText(status)));
    };
    RETURN_IF_ERROR(check("--log", natsOptions_Create(&options_.it)));
    natsOptions* options = options_.it;
    const std::vector<std::string> urls =
        absl::StrSplit(given.urls, ',', absl::SkipWhitespace());
    std::vector<const char*> servers;
    bool tls = !given.ca_file.empty() || !given.certificate_file.empty();
    for (const std::string& url : urls) {
      tls = tls || absl::StartsWith(url, "tls://");
      if (absl::StartsWith(url, "nats://") || absl::StartsWith(url, "tls://"))
        servers.push_back(url.c_str());
    }
    if (servers.empty() || servers.size() != urls.size()) {
      return absl::InvalidArgumentError(
          "--log takes nats:// or tls:// addresses, with commas between");
    }
    RETURN_IF_ERROR(check(
        "--log", natsOptions_SetServers(options, servers.data(),
                                        static_cast<int>(servers.size()))));
    natsOptions_SetName(options, "citecast");
    natsOptions_SetSecure(options, tls);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, 250);
    natsOptions_SetPingInterval(options, 5000);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetNoEcho(options, true);
    // Or the library would print to standard error, between lines of the log.
    natsOptions_SetErrorHandler(
        options,
        [](natsConnection*, natsSubscription*, natsStatus status, void*) {
          Log(Level::kWarning, "NATS reports an error",
              {{"cause", natsStatus_GetText(status)}});
        },
        nullptr);
    if (!given.ca_file.empty()) {
      RETURN_IF_ERROR(check("--log-ca", natsOptions_LoadCATrustedCertificates(
                                            options, given.ca_file.c_str())));
    }
    if (!given.certificate_file.empty() || !given.key_file.empty()) {
      RETURN_IF_ERROR(check("--log-cert with --log-key",
                            natsOptions_LoadCertificatesChain(
                                options, given.certificate_file.c_str(),
                                given.key_file.c_str())));
    }
    if (given.credentials_file.empty()) return absl::OkStatus();
    if (access(given.credentials_file.c_str(), R_OK) != 0) {
      return absl::ErrnoToStatus(errno, given.credentials_file);
    }
    return check("--log-credentials",
                 natsOptions_SetUserCredentialsFromFiles(
                     options, given.credentials_file.c_str(), nullptr));
  }

  absl::Status Open(bool create) override {
    if (context_.it == nullptr) RETURN_IF_ERROR(Connect());
    Owned<jsStreamInfo, jsStreamInfo_Destroy> info;
    absl::Status status = Describe(&info.it);
    if (create && absl::IsDataLoss(status)) status = Create(&info.it);
    RETURN_IF_ERROR(status);
    const jsStreamConfig& config = *info.it->Config;
    if (config.MaxMsgSize > 0) stream_limit_ = config.MaxMsgSize;
    const bool is_capped = config.MaxMsgs > 0 || config.MaxBytes > 0;
    if (config.Storage != js_FileStorage ||
        config.Retention != js_LimitsPolicy || config.MaxAge > 0 ||
        config.MaxMsgsPerSubject > 0 ||
        (is_capped && config.Discard != js_DiscardNew)) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the stream ", name_,
          " could drop events: it needs file storage, limits retention, no "
          "maximum age, and no limit that discards old messages"));
    }
    if (config.Duplicates < absl::ToInt64Nanoseconds(kLeastDuplicateWindow)) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the stream ", name_,
          " could repeat events: it needs a duplicate window of at least ",
          absl::FormatDuration(kLeastDuplicateWindow)));
    }
    Log(Level::kInfo, "opened the stream",
        {{"stream", name_},
         {"copies", static_cast<uint64_t>(config.Replicas)}});
    return absl::OkStatus();
  }

  size_t max_message_bytes() const override {
    const int64_t limit =
        std::min(natsConnection_GetMaxPayload(connection_.it), stream_limit_);
    return std::max<size_t>(limit, 2 * kHeaderBytes) - kHeaderBytes;
  }

  absl::StatusOr<uint64_t> Publish(const std::string& message, uint64_t id,
                                   std::optional<uint64_t> after) override {
    const std::string message_id = absl::StrCat(id);
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.MsgId = message_id.c_str();
    options.ExpectStream = name_.c_str();
    options.ExpectLastSeq = after.value_or(0);
    options.ExpectNoMessage = after == 0;
    const absl::Time deadline = absl::Now() + kPublishFor;
    for (;; absl::SleepFor(kRetryAfter)) {
      RETURN_IF_ERROR(AwaitConnection());
      Owned<jsPubAck, jsPubAck_Destroy> ack;
      jsErrCode code{};
      const natsStatus status =
          js_Publish(&ack.it, context_.it, subject_.c_str(), message.data(),
                     static_cast<int>(message.size()), &options, &code);
      if (status == NATS_OK) {
        natsConnection_Publish(connection_.it, news_subject_.c_str(), nullptr,
                               0);
        return ack.it->Sequence;
      }
      if (code == JSStreamWrongLastSequenceErr)
        return absl::AbortedError("another server wrote first");
      absl::Status failure = Failure("add to the stream", status, code);
      if (!absl::IsUnavailable(failure) || absl::Now() > deadline)
        return failure;
    }
  }

  absl::StatusOr<std::optional<std::string>> Get(uint64_t sequence) override {
    RETURN_IF_ERROR(CheckConnected());
    Owned<natsMsg, natsMsg_Destroy> message;
    jsErrCode code{};
    const natsStatus status = js_GetMsg(&message.it, context_.it, name_.c_str(),
                                        sequence, nullptr, &code);
    if (code == JSNoMessageFoundErr || code == JSStreamNotFoundErr)
      return std::nullopt;
    if (status != NATS_OK) return Failure("read the stream", status, code);
    return std::string(natsMsg_GetData(message.it),
                       natsMsg_GetDataLength(message.it));
  }

  absl::StatusOr<uint64_t> Last() override {
    Owned<jsStreamInfo, jsStreamInfo_Destroy> info;
    RETURN_IF_ERROR(Describe(&info.it));
    return info.it->State.LastSeq;
  }

  void AwaitNews(absl::Duration timeout) override {
    const absl::Time deadline = absl::Now() + timeout;
    for (int64_t wait = absl::ToInt64Milliseconds(timeout);; wait = 0) {
      Owned<natsMsg, natsMsg_Destroy> message;
      const natsStatus status =
          natsSubscription_NextMsg(&message.it, news_.it, wait);
      if (status == NATS_TIMEOUT) return;
      if (status != NATS_OK) return absl::SleepFor(deadline - absl::Now());
    }
  }

 private:
  absl::Status CheckConnected() const {
    const natsConnStatus status = natsConnection_Status(connection_.it);
    if (status == NATS_CONN_STATUS_CONNECTED) return absl::OkStatus();
    return absl::UnavailableError(status == NATS_CONN_STATUS_CLOSED
                                      ? "NATS has shut this replica out; check "
                                        "its credentials, and restart it"
                                      : "NATS is unreachable");
  }

  absl::Status AwaitConnection() const {
    for (const absl::Time deadline = absl::Now() + kReconnectFor;;
         absl::SleepFor(kRetryAfter)) {
      absl::Status status = CheckConnected();
      if (status.ok() || absl::Now() > deadline) return status;
    }
  }

  absl::Status Connect() {
    natsStatus status = NATS_OK;
    if (connection_.it == nullptr)
      status = natsConnection_Connect(&connection_.it, options_.it);
    if (status == NATS_OK && news_.it == nullptr) {
      status = natsConnection_SubscribeSync(&news_.it, connection_.it,
                                            news_subject_.c_str());
    }
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = kRequestMilliseconds;
    if (status == NATS_OK)
      status = natsConnection_JetStream(&context_.it, connection_.it, &options);
    return status == NATS_OK ? absl::OkStatus() : Failure("connect", status);
  }

  absl::Status Describe(jsStreamInfo** info) {
    RETURN_IF_ERROR(CheckConnected());
    jsErrCode code{};
    const natsStatus status =
        js_GetStreamInfo(info, context_.it, name_.c_str(), nullptr, &code);
    if (code == JSStreamNotFoundErr) {
      return absl::DataLossError(
          absl::StrCat("the stream ", name_,
                       " is gone from NATS; restore a backup, and move it onto "
                       "a new stream"));
    }
    if (status != NATS_OK) return Failure("reach JetStream", status, code);
    // Without a leader any copy answers, however far behind it is.
    const jsClusterInfo* cluster = (*info)->Cluster;
    if ((*info)->Config->Replicas > 1 &&
        (cluster == nullptr || cluster->Leader == nullptr ||
         *cluster->Leader == '\0')) {
      return absl::UnavailableError("NATS: the stream has no leader");
    }
    return absl::OkStatus();
  }

  absl::Status Create(jsStreamInfo** info) {
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    const char* subject = subject_.c_str();
    config.Name = name_.c_str();
    config.Subjects = &subject;
    config.SubjectsLen = 1;
    config.Storage = js_FileStorage;
    config.Discard = js_DiscardNew;
    config.Duplicates = absl::ToInt64Nanoseconds(kDuplicateWindow);
    config.DenyDelete = config.DenyPurge = true;
    config.Replicas = kCopies;
    jsErrCode code{};
    natsStatus status =
        js_AddStream(info, context_.it, &config, nullptr, &code);
    if (code == JSStreamReplicasNotSupportedErr) {  // NATS is not a cluster.
      config.Replicas = 1;
      status = js_AddStream(info, context_.it, &config, nullptr, &code);
    }
    return status == NATS_OK ? absl::OkStatus()
                             : Failure("create the stream", status, code);
  }

  const std::string name_;
  const std::string subject_;
  const std::string news_subject_;
  int64_t stream_limit_ = INT64_MAX;
  Owned<natsOptions, natsOptions_Destroy> options_;
  Owned<natsConnection, natsConnection_Destroy> connection_;
  Owned<natsSubscription, natsSubscription_Destroy> news_;
  Owned<jsCtx, jsCtx_Destroy> context_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<MessageStream>> OpenJetStream(
    const NatsOptions& options) {
  const auto is_allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_';
  };
  if (options.stream.empty() ||
      !std::all_of(options.stream.begin(), options.stream.end(), is_allowed)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--log-stream ", Quoted(options.stream),
                     " must be letters, digits, - and _"));
  }
  auto stream = std::make_unique<JetStream>(options);
  RETURN_IF_ERROR(stream->Configure(options));
  return stream;
}

}  // namespace citecast
