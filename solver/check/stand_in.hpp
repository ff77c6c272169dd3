#pragma once

#include <optional>

#include "solver/track/draft.hpp"

namespace racetrack::checking {

/// The track that a draft with a road would be once its errors are mended in the obvious way, so
/// that one pass can report what lies behind them. Nothing if an error has no such cure.
std::optional<Track> stand_in_for(const Draft& draft);

}  // namespace racetrack::checking
