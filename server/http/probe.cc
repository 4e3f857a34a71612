#include "server/http/probe.h"

#include <curl/curl.h>

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"

namespace citecast {
namespace {

constexpr long kTimeoutSeconds = 2;

// Its HTTP status, or 0 if there was no answer.
long Head(const std::string& url) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(
      curl_easy_init(), &curl_easy_cleanup);
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_NOBODY, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, kTimeoutSeconds);
  // It sends no secret, and a certificate seldom names the local address.
  curl_easy_setopt(curl.get(), CURLOPT_SSL_VERIFYPEER, 0L);
  curl_easy_setopt(curl.get(), CURLOPT_SSL_VERIFYHOST, 0L);
  long status = 0;
  if (curl_easy_perform(curl.get()) == CURLE_OK)
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  return status;
}

}  // namespace

absl::Status Probe(Address address) {
  if (address.host == "0.0.0.0") address.host = "127.0.0.1";
  if (address.host == "::") address.host = "::1";
  // A container's health check does not see the flags that turn on TLS.
  long status = Head(absl::StrCat("http://", address.ToString(), "/readyz"));
  if (status == 0)
    status = Head(absl::StrCat("https://", address.ToString(), "/readyz"));
  if (status == 200) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("the server at ", address.ToString(),
                   status != 0 ? " is not ready" : " does not answer"));
}

}  // namespace citecast
