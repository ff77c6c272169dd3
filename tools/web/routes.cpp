#include "tools/web/routes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "solver/engine/text.hpp"
#include "tools/web/embedded.hpp"

namespace racetrack::web {
namespace {

using httplib::Request;
using httplib::Response;

/// Any but these is plain text, so that a track or a game is never taken for an answer of the API.
void send_file(Response& response, std::string_view suffix, std::string_view bytes) {
    static const std::map<std::string_view, const char*> types{
        {"html", "text/html; charset=utf-8"},
        {"css", "text/css; charset=utf-8"},
        {"js", "text/javascript; charset=utf-8"},
        {"svg", "image/svg+xml"},
        {"png", "image/png"},
        {"pdf", "application/pdf"}};
    response.set_content(bytes.data(), bytes.size(),
                         types.contains(suffix) ? types.at(suffix) : "text/plain; charset=utf-8");
}

int status_for(const Json& answer) {
    const std::string cause = answer.value("cause", "");
    if (cause == "input")
        return answer.value("/findings/0/code"_json_pointer, "") == "too-many-squares" ? 413 : 422;
    if (cause == "request") return 400;
    return cause.empty() ? 200 : 500;
}

void send(Response& response, const Json& answer) {
    response.status = status_for(answer);
    if (!answer.contains("type")) return response.set_content(to_line(answer), "application/json");
    send_file(response, answer["type"].get<std::string>(), answer["bytes"].get<std::string>());
}

/// Any port will do, as a tunnel changes it. It is the name that another site cannot choose.
bool is_loopback(std::string_view host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    return (name == "127.0.0.1" || name == "localhost") &&
           host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

/// Why another site's page may have sent the request, if it may.
std::optional<std::string_view> foreign_sign(const Request& request) {
    const std::string host = request.get_header_value("Host");
    if (request.get_header_value_count("Host") != 1 || !is_loopback(host)) {
        return "this server answers only to the names 127.0.0.1 and localhost";
    }
    const auto [first, last] = request.headers.equal_range("Origin");
    if (std::all_of(first, last,
                    [&](const auto& origin) { return origin.second == "http://" + host; }))
        return std::nullopt;
    return "this server answers only its own page, and no other origin";
}

std::string job_name(const Request& request) {
    std::string name = request.get_param_value("job");
    if (name.empty()) throw RequestError("name the job, as in ?job=mine");
    return name;
}

std::uint64_t serial_or(std::uint64_t otherwise, const Request& request) {
    const std::string text = request.get_param_value("serial");
    const auto serial = to_number<std::int64_t>(text);
    if (!text.empty() && serial < 0) throw RequestError("serial must be a whole number from 0");
    return serial ? *serial : otherwise;
}

void refuse_path(const Request& request, Response& response) {
    refuse(response, 404,
           fmt::format("there is nothing to {} at {}", request.method, in_quotes(request.path)));
}

void get(Site& site, const Request& request, Response& response) {
    const std::string path = request.path == "/" ? "/index.html" : request.path;
    for (const auto& [name, bytes] : page_files()) {
        if (path == fmt::format("/{}", name))
            return send_file(response, split(name, '.').back(), bytes);
    }
    for (const auto& [name, bytes] : bundled_tracks()) {
        if (path == fmt::format("/tracks/{}", name)) return send_file(response, "", bytes);
    }
    if (path == "/api/about") return send(response, about_service(site.engine));
    if (path != "/api/progress") return refuse_path(request, response);
    const std::optional<Progress> progress = site.jobs.progress(job_name(request));
    send(response, progress ? json_of(*progress) : Json{{"status", "idle"}});
}

void post(Site& site, const Request& request, std::string body, Response& response) {
    constexpr std::string_view folder = "/api/";
    const std::string command =
        request.path.starts_with(folder) ? request.path.substr(folder.size()) : "";
    if (command == "cancel") {
        const bool was_found = site.jobs.cancel(job_name(request), serial_or(UINT64_MAX, request));
        return send(response, {{"status", "ok"}, {"cancelled", was_found}});
    }
    if (!Engine::knows(command) || command == "about") return refuse_path(request, response);
    const auto work = [&](const Control& control) {
        // A file to open may be a picture, so it is the whole body.
        Json question = command == "open" ? Json::object() : parse_request(body);
        if (command == "open") {
            for (const auto& [name, value] : request.params) question[name] = value;
            question.erase("job");
            question.erase("serial");
            question["track"] = std::move(body);
        }
        question["command"] = command;
        send(response, site.engine.answer(question, control));
    };
    if (!site.jobs.run(request.get_param_value("job"), serial_or(0, request), request.remote_port,
                       work))
        send(response, failure(Limit::time, "too many requests are waiting; try again later"));
}

}  // namespace

void refuse(Response& response, int status, std::string_view message) {
    send(response, failure("request", message));
    response.status = status;
}

void answer(Site& site, const Request& request, std::string body, Response& response) try {
    response.status = 200;
    if (const auto sign = foreign_sign(request)) return refuse(response, 403, *sign);
    if (request.method == "POST") return post(site, request, std::move(body), response);
    if (request.method == "GET" || request.method == "HEAD") return get(site, request, response);
    refuse(response, 405, "this server takes only GET, HEAD and POST");
    response.set_header("Allow", "GET, HEAD, POST");
} catch (const std::exception&) {
    send(response, failure_in_hand());
}

}  // namespace racetrack::web
