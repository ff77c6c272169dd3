// The formats of tracks, one source file each. A reader reports to its draft, and may throw
// `InputError` for a fault that leaves nothing to read. It also sets its format's rule options.
#pragma once

#include <string>
#include <string_view>

#include "solver/io/load_options.hpp"
#include "solver/io/text.hpp"
#include "solver/track/draft.hpp"

namespace racetrack {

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

/// As a grid or as an outline, whichever the layout is.
std::string write_native(const Layout& layout, const std::string& file = "track");
/// The same, for another file to carry. Empty if it is longer, or cannot be written.
std::string native_text_within(std::int64_t most_bytes, const Layout& layout);

bool looks_like_centerline(const Text& text);
void read_centerline(const Text& text, const LoadOptions& options, Draft& draft);

bool looks_like_geojson(const Text& text);
void read_geojson(const Text& text, const LoadOptions& options, Draft& draft);

/// For the formats "barto", "vectory" and "movingai". The reader takes the draft's.
bool has_size_header(const Text& text, std::string_view format);
void read_sized(const Text& text, const LoadOptions& options, Draft& draft);

bool looks_like_karopapier(const Text& text);
void read_karopapier(const Text& text, const LoadOptions& options, Draft& draft);

bool looks_like_zhaw(const Text& text);
void read_zhaw(const Text& text, const LoadOptions& options, Draft& draft);

bool looks_like_zmdp(const Text& text);
void read_zmdp(const Text& text, Draft& draft);

}  // namespace racetrack
