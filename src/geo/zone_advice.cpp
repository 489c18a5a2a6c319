#include "geo/zone_advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace sunfield {
namespace {

struct Alias {
    /// Abbreviations, and large cities that have no zone named after them, separated by spaces.
    std::string_view spellings;
    std::string_view zone;
};

constexpr auto aliases = std::to_array<Alias>({
    {"pst pdt pt pacific san_francisco seattle san_diego", "America/Los_Angeles"},
    {"mdt mt mountain", "America/Denver"},
    {"cst cdt ct central houston dallas austin", "America/Chicago"},
    {"edt et eastern washington boston miami atlanta philadelphia nyc", "America/New_York"},
    {"akst akdt", "America/Anchorage"},
    {"ast adt", "America/Halifax"},
    {"ottawa", "America/Toronto"},
    {"brt rio_de_janeiro brasilia", "America/Sao_Paulo"},
    {"bst uk edinburgh manchester glasgow", "Europe/London"},
    {"west", "Europe/Lisbon"},
    {"cest mez mesz munich hamburg frankfurt cologne", "Europe/Berlin"},
    {"geneva bern basel", "Europe/Zurich"},
    {"milan", "Europe/Rome"},
    {"barcelona", "Europe/Madrid"},
    {"eest", "Europe/Helsinki"},
    {"msk", "Europe/Moscow"},
    {"sast cape_town", "Africa/Johannesburg"},
    {"gst abu_dhabi", "Asia/Dubai"},
    {"ist india delhi new_delhi mumbai bangalore bengaluru chennai", "Asia/Kolkata"},
    {"cst china beijing peking shenzhen guangzhou suzhou chengdu", "Asia/Shanghai"},
    {"ist", "Asia/Jerusalem"},
    {"hkt", "Asia/Hong_Kong"},
    {"sgt", "Asia/Singapore"},
    {"hanoi", "Asia/Ho_Chi_Minh"},
    {"kst", "Asia/Seoul"},
    {"jst osaka kyoto", "Asia/Tokyo"},
    {"awst", "Australia/Perth"},
    {"acst acdt", "Australia/Adelaide"},
    {"aest aedt", "Australia/Sydney"},
    {"aest", "Australia/Brisbane"},
    {"nzst nzdt wellington", "Pacific/Auckland"},
});

/// Returns the last part of a zone's name, in lower case and with underscores for spaces and hyphens.
std::string city_of(std::string_view zone) {
    std::string city = lower(split(zone, "/\\").back());
    std::ranges::replace_if(
        city, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return city;
}

/// Tells whether `typed` is a likely typo for `city`: both are long, and they differ only in one or two
/// adjacent letters.
bool is_slip(std::string_view typed, std::string_view city) {
    const std::size_t shorter = std::min(typed.size(), city.size());
    const auto same_start =
        std::mismatch(typed.begin(), typed.end(), city.begin(), city.end()).first - typed.begin();
    const auto same_end =
        std::mismatch(typed.rbegin(), typed.rend(), city.rbegin(), city.rend()).first - typed.rbegin();
    return shorter >= 5 &&
           std::min<std::size_t>(same_start + same_end, shorter) + 2 >= std::max(typed.size(), city.size());
}

}  // namespace

std::string advice_on_zone(const std::string& unknown, const std::vector<std::string>& zones) {
    const std::string city = city_of(unknown);
    std::vector<std::string> meant;
    for (const auto& [spellings, zone] : aliases) {
        if (std::ranges::count(split(spellings, " "), city) > 0) {
            meant.emplace_back(zone);
        }
    }
    if (meant.empty()) {
        const std::string nearest = nearest_word(city, zones);
        if (city_of(nearest) == city || is_slip(city, city_of(nearest))) {
            meant.push_back(nearest);
        }
    }
    return fmt::format("{} An offset such as +01:00 works too.",
                       meant.empty()
                           ? "A zone is named after its largest city, as in Europe/Zurich or Asia/Shanghai."
                           : fmt::format("Did you mean {}?", join(meant, " or ")));
}

}  // namespace sunfield
