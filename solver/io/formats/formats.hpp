// The formats of tracks, one source file each. A reader reports to its draft, and may throw
// `InputError` for a fault that leaves nothing to read. It also sets its format's rule options.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

/// In metres.
inline constexpr double default_cell_size = 2;
inline constexpr double default_road_width = 12;

/// Why a text without a header may as well be a native grid with a typo in it.
struct Doubt {
    std::string reason;
    std::string_view place;  ///< A view into the text.
};

/// True if the rows hold a finish and nothing but native cells, so that no other format may claim
/// the text. `read_grid` also explains what is wrong with texts that fail this.
bool looks_like_grid(const Text& text);
void read_grid(const Text& text, Draft& draft);
/// Text that loads as the same layout, with its starts in reading order. A column that
/// `may_begin_with_size` gains one of wall, which changes no move. Throws `InputError`, naming
/// `file`, for what the characters cannot express.
std::string write_grid(const Layout& layout, const std::string& file = "track");

bool looks_like_outline(const Text& text);
void read_outline(const Text& text, Draft& draft);
/// Text that loads as the same layout. Throws `InputError`, naming `file`, for a layout that is
/// no outline or has no finish line.
std::string write_outline(const Layout& layout, const std::string& file = "track");

bool looks_like_centerline(const Text& text);
/// `cell_size` is metres a square.
void read_centerline(const Text& text, std::optional<double> cell_size, Draft& draft);

bool looks_like_geojson(const Text& text);
/// `width` is the road's and `cell_size` a square's, both in metres.
void read_geojson(const Text& text, std::optional<double> width, std::optional<double> cell_size,
                  Draft& draft);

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

/// The line through the centres of a straight run of cells, from outer edge to outer edge.
Line line_through_cells(const Box& run, Vec heading);

/// The step along a row or a column that is nearest to the line's heading.
Vec nearest_heading(const Line& line);

}  // namespace racetrack
