// The JSON body of a request. Each reader throws a `Refusal` that names the key at fault.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/io/json.hpp"
#include "solver/track/game.hpp"

namespace racetrack::web {

class Question {
public:
    /// `body` outlives this, and is an object with no other keys than `keys`.
    Question(std::string_view body, std::initializer_list<std::string_view> keys);
    Question(const Question&) = delete;
    Question& operator=(const Question&) = delete;

    /// A null counts as left out.
    bool has(std::string_view key) const;
    std::string text(std::string_view key) const;
    /// The index of its value in `choices`.
    std::size_t choice(std::string_view key, std::span<const std::string_view> choices) const;
    bool flag(std::string_view key) const;
    std::int64_t whole(std::string_view key, std::int64_t least, std::int64_t most) const;
    std::int64_t whole_or(std::int64_t otherwise, std::string_view key, std::int64_t least,
                          std::int64_t most) const;
    std::uint64_t seed() const;

    /// The track in "track", validated, errors and all.
    Draft draft() const;
    /// The same for a track that must have no errors. Throws `InputError` if it has.
    Track track() const;
    /// The game in "cars". With `Starts::open`, the last cars may be without a start.
    enum class Starts { chosen, open };
    Game game(Starts starts = Starts::chosen) const;

private:
    Json require(std::string_view key, Json::Kind kind, std::string_view what) const;

    Text text_;
    Json root_;
};

/// Refuses a track of more than `most_nodes`.
void require_fit(const Draft& draft);

}  // namespace racetrack::web
