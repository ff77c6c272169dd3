// What the API does, a function for each path. They throw `Refusal`, `InputError` and
// `LimitReached`, which the server turns into answers.
#pragma once

#include "tools/json/value.hpp"
#include "tools/web/server.hpp"

namespace racetrack::web {

struct Call {
    const HttpRequest& request;
    const Job& job;
    Tables& tables;
    const OptionReader& read_options;
};

// replies.cpp
HttpResponse reply(const json::Value& result, int status = 200);
/// The media type of a suffix, such as "svg".
std::string type_of(std::string_view suffix);
/// Empty if there is none.
std::string field(const Fields& fields, const std::string& name);

// tracks.cpp
HttpResponse about();
HttpResponse open_track(const Call& call);
HttpResponse generate_track(const Call& call);
HttpResponse check_track(const Call& call);
HttpResponse export_track(const Call& call);

// races.cpp
HttpResponse draw_lots(const Call& call);
HttpResponse tell_position(const Call& call);
HttpResponse ask_engine(const Call& call);
HttpResponse give_hint(const Call& call);

// reviews.cpp
HttpResponse open_game(const Call& call);
HttpResponse export_game(const Call& call);
HttpResponse review_game(const Call& call);
HttpResponse analyze_track(const Call& call);
HttpResponse solve_duel(const Call& call);

}  // namespace racetrack::web
