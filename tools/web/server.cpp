#include "tools/web/server.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "solver/track/printable.hpp"
#include "tools/json/results.hpp"
#include "tools/web/embedded.hpp"
#include "tools/web/guards.hpp"
#include "tools/web/routes/routes.hpp"

namespace racetrack::web {
namespace {

using json::Value;

struct Route {
    std::string_view path;
    HttpResponse (*answer)(const Call&);
};

constexpr std::array routes{
    Route{"/api/open", open_track},     Route{"/api/generate", generate_track},
    Route{"/api/check", check_track},   Route{"/api/export", export_track},
    Route{"/api/lot", draw_lots},       Route{"/api/position", tell_position},
    Route{"/api/engine", ask_engine},   Route{"/api/hint", give_hint},
    Route{"/api/open-game", open_game}, Route{"/api/export-game", export_game},
    Route{"/api/review", review_game},  Route{"/api/analyze", analyze_track},
    Route{"/api/duel", solve_duel},
};

const EmbeddedFile* find_file(std::span<const EmbeddedFile> files, std::string_view folder,
                              std::string_view path) {
    if (!path.starts_with(folder)) return nullptr;
    const auto file = std::ranges::find(files, path.substr(folder.size()), &EmbeddedFile::name);
    return file == files.end() ? nullptr : &*file;
}

std::string job_name(const HttpRequest& request) {
    std::string name = field(request.query, "job");
    if (name.empty()) throw Refusal("name the job, as in ?job=mine");
    return name;
}

/// `serial`, unless the request gives one.
std::uint64_t serial_of(const HttpRequest& request, std::uint64_t serial) {
    const std::string text = field(request.query, "serial");
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), serial);
    if (!text.empty() && (error != std::errc{} || end != text.data() + text.size())) {
        throw Refusal("serial must be a whole number from 0");
    }
    return serial;
}

Value of(const std::optional<Progress>& progress) {
    if (!progress) return Value::object({{"status", "idle"}});
    return Value::object({{"status", "running"},
                          {"phase", progress->phase},
                          {"depth", progress->counters.depth},
                          {"expanded", progress->counters.expanded},
                          {"bytes", std::uint64_t{progress->bytes}}});
}

HttpResponse at_limit(Limit limit) {
    return reply(json::error(LimitReached(limit).what())
                     .set("status", "limit")
                     .set("limit", to_string(limit)));
}

[[noreturn]] void refuse_path(const HttpRequest& request) {
    throw Refusal(
        fmt::format("there is nothing to {} at {}", request.method, in_quotes(request.path)), 404);
}

}  // namespace

HttpResponse Server::get(const HttpRequest& request) {
    const std::string path = request.path == "/" ? "/index.html" : request.path;
    if (const EmbeddedFile* file = find_file(page_files(), "/", path)) {
        return {200, type_of(path.substr(path.rfind('.') + 1)), std::string(file->bytes)};
    }
    if (const EmbeddedFile* file = find_file(bundled_tracks(), "/tracks/", path)) {
        return {200, type_of("track"), std::string(file->bytes)};
    }
    if (path == "/api/about") return about();
    if (path == "/api/progress") return reply(of(jobs_.progress(job_name(request))));
    refuse_path(request);
}

HttpResponse Server::post(const HttpRequest& request) {
    if (request.path == "/api/cancel") {
        const bool was_found = jobs_.cancel(job_name(request), serial_of(request, UINT64_MAX));
        return reply(Value::object({{"status", "ok"}, {"cancelled", was_found}}));
    }
    const auto* route = std::ranges::find(routes, request.path, &Route::path);
    if (route == routes.end()) refuse_path(request);
    const Job job(jobs_, field(request.query, "job"), serial_of(request, 0));
    return route->answer({request, job, tables_, read_options_});
}

HttpResponse Server::answer(const HttpRequest& request) {
    HttpResponse response;
    try {
        admit(request);
        if (request.method == "POST") {
            response = post(request);
        } else if (request.method == "GET" || request.method == "HEAD") {
            response = get(request);
        } else {
            response = reply(json::error("this server takes only GET, HEAD and POST"), 405);
            response.headers.emplace_back("Allow", "GET, HEAD, POST");
        }
    } catch (const Refusal& refusal) {
        response = reply(json::error(refusal.what()), refusal.status());
    } catch (const InputError& fault) {
        response = reply(json::error(fault), 422);
    } catch (const LimitReached& reached) {
        response = at_limit(reached.limit());
    } catch (const std::bad_alloc&) {
        response = at_limit(Limit::memory);
    } catch (const std::exception& fault) {
        response = reply(json::error(fault.what()), 500);
    }
    add_safety_headers(response);
    return response;
}

}  // namespace racetrack::web
