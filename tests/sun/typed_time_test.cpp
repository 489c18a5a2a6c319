#include "sun/typed_time.h"

#include <gmock/gmock.h>

#include "sunfield/error.h"

namespace sunfield::test {
namespace {

TEST(TypedTime, ADateIsReadInItsUsualSpellings) {
    const Calendar calendar;
    for (const char* text : {"21 March", "21 march 2026", "Mar 21", "March 21st, 2026", "2026-03-21", "03-21",
                             "21.3.", "21.03.2026", "21/3", "3/21/2026", " 2026/3/21 "}) {
        EXPECT_EQ(typed_day(text, calendar), 31 + 28 + 20) << text;
    }
    EXPECT_EQ(typed_day("4.3.", calendar), 31 + 28 + 3);
    EXPECT_EQ(typed_day("03-04", calendar), 31 + 28 + 3);
    for (int day = 0; day < calendar.days(); ++day) {
        EXPECT_EQ(typed_day(calendar.date_text(day), calendar), day);
    }
}

TEST(TypedTime, ADateThatIsAmbiguousOrImpossibleIsRefused) {
    for (const char* text : {"3/4", "03-04-2026", "29 February", "31.4.", "21 March 2025", "", "March",
                             "soon", "99999999999 May"}) {
        EXPECT_THROW(static_cast<void>(typed_day(text, Calendar())), InputError) << text;
    }
}

TEST(TypedTime, ATimeIsReadInItsUsualSpellings) {
    for (const char* text : {"14:30", "14.30", "1430", "2:30 pm", "2.30PM", "14h30", "14:30:00",
                             "14:30 UTC+2", "14:30 solar time"}) {
        EXPECT_EQ(typed_minute(text), 14 * 60 + 30) << text;
    }
    EXPECT_EQ(typed_minute("9"), 540);
    EXPECT_EQ(typed_minute("12 am"), 0);
    for (const char* text : {"", "noon", "24:00", "9:60", "13 pm", "-3", "9 March"}) {
        EXPECT_THROW(static_cast<void>(typed_minute(text)), InputError) << text;
    }
}

}  // namespace
}  // namespace sunfield::test
