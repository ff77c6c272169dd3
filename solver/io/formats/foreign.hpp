// Other tools' grid formats, one source file each. A reader also sets its format's rule options.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

/// Why a text without a header may as well be a native grid with a slip in it.
struct Doubt {
    std::string reason;
    std::string_view place;  ///< A view into the text.
};

bool looks_like_barto(const Text& text);
void read_barto(const Text& text, Draft& draft);

bool looks_like_karopapier(const Text& text);
std::optional<Doubt> doubt_karopapier(const Text& text);
void read_karopapier(const Text& text, Draft& draft);

bool looks_like_movingai(const Text& text);
/// The maps mark neither a start nor a goal, so the lack of either is an error.
void read_movingai(const Text& text, std::optional<Vec> start, std::optional<Vec> goal,
                   Draft& draft);

bool looks_like_vectory(const Text& text);
void read_vectory(const Text& text, Draft& draft);

bool looks_like_zhaw(const Text& text);
std::optional<Doubt> doubt_zhaw(const Text& text);
void read_zhaw(const Text& text, Draft& draft);

bool looks_like_zmdp(const Text& text);
void read_zmdp(const Text& text, Draft& draft);

}  // namespace racetrack
