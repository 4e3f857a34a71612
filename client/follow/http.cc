#include "client/follow/http.h"

#include <curl/curl.h>

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/loopback.h"

namespace citecast {
namespace {

constexpr size_t kMaxBodyMib = 64;
constexpr long kConnectSeconds = 30;
constexpr long kRequestSeconds = 180;

// Takes over a string that libcurl made.
std::string Adopt(char* text) {
  std::string copy(absl::NullSafeStringView(text));
  curl_free(text);
  return copy;
}

std::string Part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, 0);
  return Adopt(text);
}

size_t AppendBody(char* data, size_t /*one*/, size_t bytes, void* body) {
  std::string& text = *static_cast<std::string*>(body);
  if (text.size() + bytes > kMaxBodyMib << 20) return 0;
  text.append(data, bytes);
  return bytes;
}

int IsStopped(void* stop, curl_off_t /*to_get*/, curl_off_t /*got*/,
              curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

absl::Status ToStatus(CURLcode code) {
  switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
      return absl::CancelledError("stopped");
    case CURLE_WRITE_ERROR:
      return absl::OutOfRangeError(
          absl::StrCat("the answer is over ", kMaxBodyMib, " MiB"));
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return absl::FailedPreconditionError(curl_easy_strerror(code));
    default:
      return absl::UnavailableError(curl_easy_strerror(code));
  }
}

}  // namespace

std::optional<int64_t> HttpResponse::Number(const std::string& header) const {
  const auto found = numbers.find(header);
  if (found == numbers.end()) return std::nullopt;
  return found->second;
}

absl::StatusOr<HttpClient> HttpClient::Create(const std::string& url) {
  const std::shared_ptr<CURLU> parts(curl_url(), curl_url_cleanup);
  curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER);
  const std::string scheme = Part(parts.get(), CURLUPART_SCHEME);
  if ((scheme != "http" && scheme != "https") ||
      url.find_first_of("?#") != std::string::npos) {
    return absl::InvalidArgumentError(
        "it must be an http:// or https:// address, with no user or query");
  }
  const bool loopback = IsLoopbackHost(Part(parts.get(), CURLUPART_HOST));

  CURL* curl = curl_easy_init();
  if (curl == nullptr) return absl::InternalError("cannot start libcurl");
  HttpClient client;
  client.curl_.reset(curl, curl_easy_cleanup);
  client.url_ = url;
  client.is_private_ = loopback || scheme == "https";
  if (loopback) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "citecast/" CITECAST_VERSION);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");  // Any that it can read.
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, kRequestSeconds);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, AppendBody);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, IsStopped);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  return client;
}

absl::StatusOr<HttpResponse> HttpClient::Get(
    const std::map<std::string, std::string>& parameters,
    std::stop_token stop) {
  CURL* curl = curl_.get();
  std::string url = url_;
  for (const auto& [name, value] : parameters) {
    absl::StrAppend(&url, url == url_ ? "?" : "&", name, "=",
                    Adopt(curl_easy_escape(curl, value.c_str(), 0)));
  }
  HttpResponse response;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    return ToStatus(code);
  }

  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
  response.retry_after = absl::Seconds(seconds);
  curl_header* header = nullptr;
  while ((header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header))) {
    if (int64_t number = 0; absl::SimpleAtoi(header->value, &number)) {
      response.numbers[absl::AsciiStrToLower(header->name)] = number;
    }
  }
  return response;
}

}  // namespace citecast
