// What a browser links in place of huge pages, oneTBB, OpenCV, Cairo, pugixml, libjpeg and libpng.
#include <stb/stb_image.h>

#include "solver/draw/output.hpp"
#include "solver/io/xml/formats.hpp"
#include "solver/platform/machine.hpp"
#include "solver/platform/pages.hpp"
#include "solver/vision/image/codecs.hpp"
#include "solver/vision/picture.hpp"

namespace racetrack {
namespace {

[[noreturn]] void refuse_xml(const Text& text) {
    text.fail("other-kind",
              "only the installed program reads GPX and Tiled files; convert it there");
}

}  // namespace

/// Emscripten cannot unmap a part of a mapping, so the system's way would never free a large block.
void* allocate_memory(std::size_t bytes, std::size_t alignment) {
    return operator new(bytes, std::align_val_t{alignment}, std::nothrow);
}

void free_memory(void* memory, std::size_t /*bytes*/, std::size_t alignment) {
    operator delete(memory, std::align_val_t{alignment});
}

unsigned usable_threads() {
    return 1;
}

ParallelFor make_parallel_for(unsigned count) {
    return [count](const auto& work) {
        for (unsigned index = 0; index < count; ++index) work(index);
    };
}

/// The page then has the browser decode it, which also turns a photo upright.
Image decode_jpeg(const ImageFile& file) {
    throw InputError(file.name, "unknown-format",
                     "this JPEG file cannot be decoded; copy it again, or save it anew");
}

/// Not by the browser, which may alter the colours that a legend names.
Image decode_png(const ImageFile& file) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(file.data(), static_cast<int>(file.bytes.size()), &width, &height,
                              nullptr) != 0)
        file.check_size(width, height);
    return decode_with_stb(file);
}

void read_gpx(const Text& text, const LoadOptions& /*options*/, Draft& /*draft*/) {
    refuse_xml(text);
}

void read_tiled(const Text& text, const LoadOptions& /*options*/, Draft& /*draft*/) {
    refuse_xml(text);
}

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options) {
    constexpr double squares_of_a_sheet = 58;
    const double square = std::max(image.width, image.height) / squares_of_a_sheet;
    PictureReading reading{{.file = file, .format = "picture", .layout = {.shape = Outline{}}},
                           Frame(options.square_size.value_or(square))};
    reading.draft.report_error("not-traced",
                               "only the installed program finds the walls "
                               "in a photo; here, trace over it by hand");
    return reading;
}

/// For the page to paint.
std::string draw::to_png(const Scene& scene) {
    return to_svg(scene);
}

std::string draw::to_pdf(const Scene& scene, const Paper& paper) {
    return to_printable_html(scene, paper);
}

}  // namespace racetrack
