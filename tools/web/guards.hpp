// What a request must be before anything looks at what it asks.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "tools/web/transport/http.hpp"

namespace racetrack::web {

inline constexpr std::size_t most_body_bytes = std::size_t{32} << 20;
/// In the box round a track. Maps of the road grow with it, and no search's budget counts them.
inline constexpr std::int64_t most_nodes = 16'000'000;

/// The request is at fault. The message says how to mend it.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& message, int status = 400)
        : std::runtime_error(message), status_(status) {}
    int status() const { return status_; }

private:
    int status_;
};

/// Refuses a request that is broken or too large, or that another site's page may have sent.
void admit(const HttpRequest& request);

/// Tells the browser to run nothing but the page's own files, and to show them to no other site.
void add_safety_headers(HttpResponse& response);

}  // namespace racetrack::web
