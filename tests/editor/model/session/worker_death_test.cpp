#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/play_test.h"

#include <csignal>

namespace fw::test {
namespace {

using WorkerDeath = PlayTest;

TEST_F(WorkerDeath, IsAMessageAndTheRunCanBeReplayed) {
    openScript("function update(self) self.n = (self.n or 0) + 1 end");
    stepTo(3);
    ASSERT_EQ(kill(-session().workers().processGroup(), SIGKILL), 0);
    {
        DialogScript dialogs({"OK"});
        trigger("play");
        ASSERT_TRUE(dialogs.finish());
        EXPECT_THAT(dialogs.said(), testing::HasSubstr("crashed or was killed in frame 4"));
    }
    EXPECT_EQ(session().mode(), PlaySession::Mode::Paused);
    EXPECT_EQ(stateOf("hero").fieldsOf(0), (Fields{{"n", 3}}));

    trigger("replayWithEdits");
    waitForReplay();
    stepTo(5);
    EXPECT_EQ(stateOf("hero").fieldsOf(0), (Fields{{"n", 5}}));
}

} // namespace
} // namespace fw::test
