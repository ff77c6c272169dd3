#include "solver/vision/image/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "solver/track/file_advice.hpp"
#include "solver/track/limits.hpp"
#include "solver/vision/image/codecs.hpp"

namespace racetrack {
namespace {

using namespace std::string_view_literals;

struct Kind {
    std::string_view name;
    /// How a file starts. A '?' stands for any byte.
    std::string_view signature;
    Image (*decode)(const ImageFile&) = nullptr;
    std::string_view advice = "open it in a picture viewer and save it as JPEG or PNG";
    std::string_view command;
};

constexpr std::string_view heic_advice =
    "open it in a picture viewer and save it as JPEG. An iPhone takes JPEG photos if you choose "
    "Most Compatible in Settings, under Camera and Formats";
constexpr std::string_view heic_command =
    "heif-convert photo.heic photo.jpg, or on a Mac: sips -s format jpeg photo.heic --out "
    "photo.jpg";

/// Signatures reach as far as a byte that no text holds, so that a title cannot pass for one.
constexpr std::array kinds{
    Kind{"JPEG", "\xff\xd8\xff", decode_jpeg},
    Kind{"PNG", "\x89PNG", decode_png},
    Kind{"GIF", "GIF87a", decode_gif},
    Kind{"GIF", "GIF89a", decode_gif},
    Kind{"BMP", "BM?????????????\0\0\0"sv, decode_bmp},
    Kind{"AVIF", "\0\0??ftypavi"sv},
    Kind{"HEIC", "\0\0??ftyphe"sv, nullptr, heic_advice, heic_command},
    Kind{"HEIC", "\0\0??ftypmif1"sv, nullptr, heic_advice, heic_command},
    Kind{"HEIC", "\0\0??ftypmsf1"sv, nullptr, heic_advice, heic_command},
    Kind{.name = "WebP", .signature = "RIFF????WEBP", .command = "dwebp track.webp -o track.png"},
    Kind{"PDF", "%PDF-", nullptr,
         "save its page as a PNG or JPEG picture, or take a screenshot of it",
         "pdftoppm -png -r 200 -singlefile track.pdf track"},
    Kind{"TIFF", "II*\0"sv},
    Kind{"TIFF", "MM\0*"sv},
    Kind{"JPEG XL", "\xff\x0a"},
    Kind{"JPEG XL", "\0\0\0\x0cJXL "sv},
    Kind{"JPEG 2000", "\0\0\0\x0cjP  "sv},
    Kind{"Photoshop", "8BPS\0"sv},
    Kind{"GIMP", "gimp xcf "},
};

const Kind* kind_of(std::string_view bytes) {
    const auto fits = [](char wanted, char c) { return wanted == '?' || wanted == c; };
    for (const Kind& kind : kinds) {
        if (std::ranges::equal(kind.signature, bytes.substr(0, kind.signature.size()), fits))
            return &kind;
    }
    static constexpr Kind pnm{"Netpbm", "", decode_pnm};
    return has_pnm_header(bytes) ? &pnm : nullptr;
}

}  // namespace

void ImageFile::refuse_as_cut_off() const {
    throw InputError(
        name, "bad-picture",
        fmt::format("this {} file is cut off after {} bytes; copy or download it again", kind,
                    bytes.size()));
}

void ImageFile::refuse_as_damaged(std::string_view cause) const {
    throw InputError(name, "bad-picture",
                     fmt::format("this {} file cannot be decoded ({}); copy it again, or save it "
                                 "anew as JPEG or PNG",
                                 kind, cause));
}

void ImageFile::check_size(std::int64_t width, std::int64_t height) const {
    if (width <= 0 || height <= 0) refuse_as_damaged("it has no pixels");
    if (width > limits::pixels / height) {
        throw InputError(name, "too-large",
                         fmt::format("the picture claims {} by {} pixels, and the limit is {} "
                                     "megapixels; scale it down",
                                     width, height, limits::pixels / 1'000'000));
    }
}

Image on_white(int width, int height, std::span<const std::uint8_t> rgba) {
    Image image{width, height, std::vector<std::uint8_t>(rgba.size() / 4 * 3)};
    auto out = image.rgb.begin();
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        const int opacity = rgba[i + 3];
        for (std::size_t channel = 0; channel < 3; ++channel) {
            *out++ = static_cast<std::uint8_t>(255 - (255 - rgba[i + channel]) * opacity / 255);
        }
    }
    return image;
}

bool is_picture(std::string_view bytes) {
    return kind_of(bytes) != nullptr;
}

Image decode_image(std::string_view bytes, const std::string& file) {
    const Kind* kind = kind_of(bytes);
    if (kind == nullptr) {
        throw InputError(file, "unknown-format",
                         "this is not a JPEG, PNG, GIF, BMP or Netpbm picture");
    }
    if (kind->decode == nullptr) {
        Finding refusal{"unknown-format", Severity::error,
                        fmt::format("{} files cannot be read; {}", kind->name, kind->advice)};
        if (!kind->command.empty())
            refusal.source = file_advice(fmt::format("or run: {}", kind->command));
        throw InputError(file, {std::move(refusal)});
    }
    if (bytes.size() > limits::file_bytes) {
        throw InputError(file, "too-large",
                         fmt::format("the limit is {} bytes", limits::file_bytes));
    }
    return kind->decode({bytes, file, kind->name});
}

}  // namespace racetrack
