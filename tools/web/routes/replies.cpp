#include "tools/web/routes/routes.hpp"

namespace racetrack::web {

HttpResponse reply(const json::Value& result, int status) {
    return {status, type_of("json"), result.dump() + '\n'};
}

std::string type_of(std::string_view suffix) {
    if (suffix == "html") return "text/html; charset=utf-8";
    if (suffix == "css") return "text/css; charset=utf-8";
    if (suffix == "js") return "text/javascript; charset=utf-8";
    if (suffix == "json") return "application/json";
    if (suffix == "svg") return "image/svg+xml";
    if (suffix == "png") return "image/png";
    if (suffix == "pdf") return "application/pdf";
    return "text/plain; charset=utf-8";
}

std::string field(const Fields& fields, const std::string& name) {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
}

}  // namespace racetrack::web
