#include "export/image/annotations.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "render/stage.h"

namespace sunfield::test {
namespace {

constexpr glm::ivec2 picture_size{960, 540};

/// On black, seen from above with north up and 1 m to the pixel.
Image overlaid(const Presentation& presentation, std::string_view settings, double bearing_deg = 0) {
    Image image;
    image.size = picture_size;
    image.channels = 3;
    image.encoding = Encoding::display;
    image.bytes.resize(std::size_t{3} * picture_size.x * picture_size.y);
    draw_annotations(presentation, settings_of(settings), {{0, 0, 500}, bearing_deg, 0, 30, 960},
                     {"21 June", {}}, image);
    return image;
}

Box2 difference(const Image& a, const Image& b) {
    Box2 box;
    for (int y = 0; y < a.size.y; ++y) {
        for (int x = 0; x < a.size.x; ++x) {
            if (a.bytes[a.offset(x, y)] != b.bytes[b.offset(x, y)]) {
                box.add(glm::dvec2(x, y));
            }
        }
    }
    return box;
}

TEST(Annotations, IsAbsentUnlessAskedFor) {
    EXPECT_EQ(std::ranges::max(overlaid({}, "").bytes), 0);
}

TEST(Annotations, WritesChineseWithItsOwnGlyphs) {
    // A missing glyph is a box with its code in it, which has far more ink than the one stroke of 一.
    const auto ink = [](std::string_view settings) {
        return std::ranges::count_if(overlaid({}, settings).bytes, [](int value) { return value > 100; });
    };
    const auto none = ink("caption.title=\u3000\u3000\u3000");
    const auto one_stroke = ink("caption.title=一一一") - none;
    EXPECT_GT(one_stroke, 0);
    EXPECT_GT(ink("caption.title=麗麗麗") - none, 3 * one_stroke);
}

TEST(Annotations, TakesMarkupForText) {
    EXPECT_GT(
        difference(overlaid({}, "caption.title=<span>A</span>"), overlaid({}, "caption.title=A")).size().x,
        60);
}

TEST(Annotations, TurnsOnlyTheNorthArrowWithTheCamera) {
    const Box2 turned =
        difference(overlaid({}, "caption.enabled=true", 0), overlaid({}, "caption.enabled=true", 90));
    ASSERT_FALSE(turned.empty());
    EXPECT_GT(turned.min.x, 860);
    EXPECT_LT(turned.max.y, 100);
}

TEST(Annotations, ShowsALegendsExactColours) {
    Presentation presentation;
    presentation.legend = {"use", {}, {{Srgb{0xc86432}, "shop"}}};
    const std::array<std::uint8_t, 6> two_pixels{200, 100, 50, 200, 100, 50};
    const Image image = overlaid(presentation, "");
    EXPECT_FALSE(std::ranges::search(image.bytes, two_pixels).empty());
    EXPECT_EQ(std::ranges::max(overlaid(presentation, "style.legend=false").bytes), 0);
}

TEST(Annotations, PinsALabelToItsRoof) {
    const Site site = site_of(std::vector<Box3>{{{190, -110, 0}, {210, -90, 30}}});
    const Presentation presentation{.labels = place_labels(site, {{0, "Mill"}})};
    const Box2 label = difference(overlaid(presentation, ""), overlaid({}, ""));
    EXPECT_NEAR(label.centre().x, 480 + 200, 3);
    EXPECT_NEAR(label.max.y, 270 + 100, 4);
}

}  // namespace
}  // namespace sunfield::test
