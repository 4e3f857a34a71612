#include "server/http/listener.h"

#include <gnutls/gnutls.h>
#include <gnutls/x509.h>
#include <microhttpd.h>
#include <netdb.h>
#include <poll.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/memory/memory.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace citecast {
namespace {

// As in gRPC.
constexpr size_t kMaxBodyBytes = 4 << 20;
// Many clients read no answer until they have sent all, so a body up to this
// size is discarded before it is refused.
constexpr size_t kMaxDiscardedBytes = 64 << 20;
constexpr unsigned kIdleSeconds = 30;
constexpr size_t kBlockBytes = 16 << 10;
// Holds a request's head, about 60 bytes for each parameter, and the head of
// the response. When it runs out, the library may hang up without an answer.
constexpr size_t kConnectionBytes = 128 << 10;

struct Upload {
  HttpRequest request;
  size_t bytes = 0;
};

bool HasTrustedCertificate(MHD_Connection* connection) {
  const MHD_ConnectionInfo* info =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
  std::string purpose = GNUTLS_KP_TLS_WWW_CLIENT;
  gnutls_typed_vdata_st wanted{GNUTLS_DT_KEY_PURPOSE_OID,
                               reinterpret_cast<unsigned char*>(purpose.data()),
                               0};
  unsigned faults = 0;
  return gnutls_certificate_verify_peers(
             static_cast<gnutls_session_t>(info->tls_session), &wanted, 1,
             &faults) == GNUTLS_E_SUCCESS &&
         faults == 0;
}

NamedValues Values(MHD_Connection* connection, MHD_ValueKind kind) {
  NamedValues values;
  MHD_get_connection_values_n(
      connection, kind,
      [](void* list, MHD_ValueKind /*kind*/, const char* name, size_t name_size,
         const char* value, size_t value_size) {
        static_cast<NamedValues*>(list)->emplace_back(
            std::string(name, name_size),
            value == nullptr ? "" : std::string(value, value_size));
        return MHD_YES;
      },
      &values);
  return values;
}

HttpRequest ReadHead(const Listener::Options& options,
                     MHD_Connection* connection, const char* method,
                     const char* path) {
  const int socket =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
          ->connect_fd;
  HttpRequest request{
      .method = method,
      .path = path,
      .parameters = Values(connection, MHD_GET_ARGUMENT_KIND),
      .has_trusted_certificate = !options.tls.client_authority.empty() &&
                                 HasTrustedCertificate(connection),
      .abandoned = [socket] {
        pollfd hangup{socket, POLLRDHUP};
        return poll(&hangup, 1, 0) > 0;
      }};
  for (auto& [name, value] : Values(connection, MHD_HEADER_KIND))
    request.headers.emplace(absl::AsciiStrToLower(name), std::move(value));
  return request;
}

// A response on its way out, which the library owns.
struct Download {
  static ssize_t Read(void* self, uint64_t /*position*/, char* buffer,
                      size_t size) {
    auto& [response, sent] = *static_cast<Download*>(self);
    if (sent == response.body.size()) {
      absl::StatusOr<std::string> piece = response.more();
      if (!piece.ok()) return MHD_CONTENT_READER_END_WITH_ERROR;
      if (piece->empty()) return MHD_CONTENT_READER_END_OF_STREAM;
      response.body = *std::move(piece);
      sent = 0;
    }
    const size_t copied = response.body.copy(buffer, size, sent);
    sent += copied;
    return static_cast<ssize_t>(copied);
  }
  static void Delete(void* self) { delete static_cast<Download*>(self); }

  HttpResponse response;
  size_t sent = 0;
};

MHD_Result Send(const Listener::Options& options, MHD_Connection* connection,
                HttpResponse answer) {
  auto* download = new Download{std::move(answer)};
  HttpResponse& response = download->response;
  MHD_Response* out =
      response.more ? MHD_create_response_from_callback(
                          MHD_SIZE_UNKNOWN, kBlockBytes, &Download::Read,
                          download, &Download::Delete)
                    : MHD_create_response_from_buffer_with_free_callback_cls(
                          response.body.size(), response.body.data(),
                          &Download::Delete, download);
  if (out == nullptr) {
    delete download;
    return MHD_NO;
  }
  response.headers.emplace_back("Content-Type", response.content_type);
  response.headers.insert(response.headers.end(), options.headers.begin(),
                          options.headers.end());
  for (const auto& [name, value] : response.headers)
    MHD_add_response_header(out, name.c_str(), value.c_str());
  const MHD_Result result =
      MHD_queue_response(connection, response.status, out);
  MHD_destroy_response(out);
  return result;
}

HttpResponse TooLarge() {
  return ErrorResponse(
      absl::ResourceExhaustedError("the request is over the limit of 4 MiB"),
      413);
}

// Called for the head, then for each part of the body, then at the end.
MHD_Result Receive(void* listener, MHD_Connection* connection, const char* path,
                   const char* method, const char* /*version*/,
                   const char* data, size_t* size, void** state) {
  const auto& options = *static_cast<const Listener::Options*>(listener);
  auto* upload = static_cast<Upload*>(*state);
  if (upload == nullptr) {
    *state = upload = new Upload{ReadHead(options, connection, method, path)};
    const HttpRequest& head = upload->request;
    uint64_t length = 0;
    const bool refused_unread =
        absl::SimpleAtoi(head.header("content-length").value_or(""), &length) &&
        length > (head.header("expect") ? kMaxBodyBytes : kMaxDiscardedBytes);
    return refused_unread ? Send(options, connection, TooLarge()) : MHD_YES;
  }
  if (*size > 0) {
    upload->bytes += *size;
    if (upload->bytes <= kMaxBodyBytes)
      upload->request.body.append(data, *size);
    *size = 0;
    return upload->bytes <= kMaxDiscardedBytes ? MHD_YES : MHD_NO;
  }
  HttpResponse response = upload->bytes > kMaxBodyBytes
                              ? TooLarge()
                              : options.handler(upload->request);
  // The library ends even this with a last chunk, which a client would take for
  // the start of the next response.
  if (response.more && upload->request.method == "HEAD")
    response.headers.emplace_back("Connection", "close");
  return Send(options, connection, std::move(response));
}

void Forget(void* /*listener*/, MHD_Connection* /*connection*/, void** state,
            MHD_RequestTerminationCode /*reason*/) {
  delete static_cast<Upload*>(std::exchange(*state, nullptr));
}

MHD_Daemon* StartDaemon(Listener::Options& options, const addrinfo& address) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION |
                   MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
  if (address.ai_family == AF_INET6) flags |= MHD_USE_DUAL_STACK;
  std::vector<MHD_OptionItem> items = {
      {MHD_OPTION_SOCK_ADDR, 0, address.ai_addr},
      {MHD_OPTION_CONNECTION_LIMIT,
       static_cast<intptr_t>(options.max_connections)},
      {MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds},
      {MHD_OPTION_CONNECTION_MEMORY_LIMIT, kConnectionBytes},
      {MHD_OPTION_NOTIFY_COMPLETED, reinterpret_cast<intptr_t>(&Forget)}};
  Tls& tls = options.tls;
  std::string protocols = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1";
  if (!tls.certificate.empty()) {
    flags |= MHD_USE_TLS;
    items.push_back({MHD_OPTION_HTTPS_MEM_CERT, 0, tls.certificate.data()});
    items.push_back({MHD_OPTION_HTTPS_MEM_KEY, 0, tls.key.data()});
    items.push_back({MHD_OPTION_HTTPS_PRIORITIES, 0, protocols.data()});
  }
  if (!tls.client_authority.empty()) {
    items.push_back(
        {MHD_OPTION_HTTPS_MEM_TRUST, 0, tls.client_authority.data()});
  }
  items.push_back({MHD_OPTION_END});
  return MHD_start_daemon(flags, 0, nullptr, nullptr, &Receive, &options,
                          MHD_OPTION_ARRAY, items.data(), MHD_OPTION_END);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Listener>> Listener::Start(Options options) {
  auto listener = absl::WrapUnique(new Listener(std::move(options)));
  Address& address = listener->options_.address;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.host.c_str(), absl::StrCat(address.port).c_str(),
                  nullptr, &found) == 0) {
    for (const addrinfo* each = found;
         each != nullptr && listener->daemon_ == nullptr;
         each = each->ai_next) {
      listener->daemon_ = StartDaemon(listener->options_, *each);
    }
    freeaddrinfo(found);
  }
  if (listener->daemon_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("http: cannot listen on ", address.ToString(),
                     ": the port is in use, or the host is not this "
                     "machine (--http off does without)"));
  }
  address.port =
      MHD_get_daemon_info(listener->daemon_, MHD_DAEMON_INFO_BIND_PORT)->port;
  return listener;
}

Listener::~Listener() {
  if (daemon_ != nullptr) MHD_stop_daemon(daemon_);
}

}  // namespace citecast
