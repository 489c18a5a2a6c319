// EPW files that depart from the format as published files do.
#include <fmt/format.h>

#include <numbers>

#include "import/samples.h"
#include "import/weather/epw.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr double beam = 600;
constexpr double diffuse = 80;

/// Returns the sine of the sun's altitude in the middle of an hour of mean solar time, from the textbook's
/// formulas for the declination and the equation of time.
double sun_sine(int day, int hour) {
    const double season = 2 * std::numbers::pi * (day - 79.5) / 365;
    const double declination =
        std::asin(std::sin(glm::radians(23.44)) * std::sin(season + 0.033 * std::sin(season + 1.33) - 0.032));
    const double ahead_min = 9.87 * std::sin(2 * season) - 7.53 * std::cos(season) - 1.5 * std::sin(season);
    const double latitude = glm::radians(stockholm.lat);
    return std::sin(latitude) * std::sin(declination) +
           std::cos(latitude) * std::cos(declination) *
               std::cos(glm::radians(15 * (hour - 12.5 + ahead_min / 60)));
}

/// In `form`, {0}, {1} and {2} stand for the global, direct and diffuse radiation of an hour.
std::string year_with(const char* form) {
    return epw_text([&](int day, int hour) {
        const double sine = sun_sine(day, hour);
        const double share = sine > 0.15 ? 1 : 0;
        return fmt::format(fmt::runtime(form), share * (beam * sine + diffuse), share * beam,
                           share * diffuse);
    });
}

Weather read(const std::string& text, std::vector<std::string>& warnings) {
    const Scratch scratch;
    return read_epw(scratch.write("a.epw", text), warnings);
}

double yearly(const Weather& weather, float WeatherHour::*member) {
    double sum = 0;
    for (const WeatherHour& hour : weather.hours) {
        sum += hour.*member;
    }
    return sum;
}

TEST(WeatherFiles, HaveTheirPlaceWhateverSurroundsItInLocation) {
    const std::string clean = year_with("{0},{1},{2}");
    const auto with_location = [&](const std::string& fields) {
        return "LOCATION," + fields + clean.substr(clean.find('\n'));
    };
    for (const std::string name : {"Bromma,-,SWE,IWEC,024640", "Stockholm, Bromma,-,SWE,IWEC,0"}) {
        for (const char* ending : {"", ",Cfb", ",4", ",6,2,Dfb,", ",,,"}) {
            std::vector<std::string> warnings;
            const Weather weather = read(with_location(name + ",59.33,18.07,1,10" + ending), warnings);
            EXPECT_EQ(weather.place.lat, 59.33) << name << ending;
            EXPECT_EQ(weather.place.lon, 18.07) << name << ending;
            EXPECT_EQ(weather.utc_offset_h, 1) << name << ending;
            EXPECT_THAT(warnings, IsEmpty());
        }
    }
    std::vector<std::string> warnings;
    EXPECT_THAT(refusal([&] { read(with_location("Bromma,SWE,IWEC,024640,59.33,18.07,1,10"), warnings); }),
                HasSubstr("ten fields"));
}

TEST(WeatherFiles, WithAnOutageAreFilledOrWorkedOut) {
    std::vector<std::string> none;
    const std::string sound = year_with("{0},{1},{2}");
    const double expected = yearly(read(sound, none), &WeatherHour::direct_normal);
    for (const char* form : {"0,0,0", "{0},0,{2}", "{0},0,0", "999,999,999", "{0},999,{2}"}) {
        const std::string broken = year_with(form);
        const auto june = [](const std::string& text, int day) {
            return text.find(fmt::format("2025,6,{},1,", day));
        };
        std::vector<std::string> warnings;
        const Weather weather = read(sound.substr(0, june(sound, 1)) +
                                         broken.substr(june(broken, 1), june(broken, 30) - june(broken, 1)) +
                                         sound.substr(june(sound, 30)),
                                     warnings);
        EXPECT_NEAR(yearly(weather, &WeatherHour::direct_normal), expected, 0.02 * expected) << form;
        EXPECT_THAT(warnings, testing::Not(IsEmpty())) << form;
    }
}

TEST(WeatherFiles, InOtherUnitsAreNoticed) {
    std::vector<std::string> warnings;
    EXPECT_THAT(refusal([&] { read(year_with("{0:.0f}e-3,{1:.0f}e-3,{2:.0f}e-3"), warnings); }),
                HasSubstr("kWh/m2"));
    std::string text = year_with("{0},{1},{2}");
    for (std::size_t at = 0; (at = text.find("?,10.5", at)) != std::string::npos;) {
        text.replace(at, 6, "?,68.0");
    }
    read(text, warnings);
    EXPECT_THAT(warnings, mentions("Fahrenheit"));
}

TEST(WeatherFiles, ThatLackOneKindOfRadiationGetItFromTheOtherTwo) {
    std::vector<std::string> warnings;
    const Weather whole = read(year_with("{0},{1},{2}"), warnings);
    EXPECT_THAT(warnings, IsEmpty());
    for (const auto& [form, words] : Assignments{{"9999,{1},{2}", "global horizontal radiation is missing"},
                                                 {",{1},{2}", "global horizontal radiation is missing"},
                                                 {"0,{1},{2}", "global horizontal radiation is zero"},
                                                 {"{0},0,{2}", "(beam) radiation is zero"},
                                                 {"{0},9999,{2}", "(beam) radiation is missing"},
                                                 {"{0},{1},0", "diffuse horizontal radiation is zero"}}) {
        warnings.clear();
        const Weather weather = read(year_with(form.c_str()), warnings);
        EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr(words)));
        for (const auto member : {&WeatherHour::global_horizontal, &WeatherHour::direct_normal,
                                  &WeatherHour::diffuse_horizontal}) {
            EXPECT_NEAR(yearly(weather, member) / yearly(whole, member), 1, 0.02) << form;
        }
    }
}

TEST(WeatherFiles, ThatAreMadeUpWithOnlyABeamKeepTheirBlackSky) {
    std::vector<std::string> warnings;
    const Weather weather = read(year_with("0,{1},0"), warnings);
    EXPECT_EQ(yearly(weather, &WeatherHour::diffuse_horizontal), 0);
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("global horizontal radiation is zero")));
}

TEST(WeatherFiles, WhoseRadiationCannotBeRightAreToldOf) {
    std::vector<std::string> warnings;
    read(year_with("{2},0,{2}"), warnings);
    EXPECT_THAT(warnings, mentions("the sun never shines"));
    read(year_with("{0},{2},{1}"), warnings);
    EXPECT_THAT(warnings, mentions("Check the order of its columns"));
    EXPECT_THAT(refusal([&] { read(year_with("{0},0,0"), warnings); }),
                HasSubstr("both its direct and its diffuse"));
    EXPECT_THAT(refusal([&] { read(year_with("{0},9999,9999"), warnings); }),
                HasSubstr("only one of its three"));
}

TEST(WeatherFiles, WithAStationsNameInACodePageAreReadWithAWarning) {
    std::string text = year_with("{0},{1},{2}");
    std::vector<std::string> warnings;
    EXPECT_EQ(read(text.replace(text.find("Sample"), 6, "Malm\xF6"), warnings).station, "Malm?");
    EXPECT_THAT(warnings, mentions("--encoding"));
}

TEST(WeatherFiles, ThatArePublishedDrawNoWarning) {
    SKIP_WITHOUT_SHARED();
    for (const auto& entry : std::filesystem::directory_iterator(shared_file("data/weather"))) {
        std::vector<std::string> warnings;
        static_cast<void>(read_epw(entry.path(), warnings));
        EXPECT_THAT(warnings, IsEmpty());
    }
}

}  // namespace
}  // namespace sunfield::test
