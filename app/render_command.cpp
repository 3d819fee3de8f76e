#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "core/base/text.h"
#include "core/debug/playback/player.h"
#include "core/local/local_source.h"
#include "render/draw_moment.h"
#include "render/gl_context.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QRegularExpression>

namespace fw {
namespace {

constexpr int maxPictureSide = 8192;
constexpr std::size_t renderHistoryBytes = std::size_t{16} << 20U; // Only the last frame is looked at.

std::optional<QSize> parsePictureSize(const std::string& text) {
    const auto match = QRegularExpression(R"(\A(\d{1,5})[xX](\d{1,5})\z)").match(QString::fromStdString(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size.isEmpty() || size.width() > maxPictureSide || size.height() > maxPictureSide) {
        return std::nullopt;
    }
    return size;
}

/// True if any is an error.
bool reportRunProblems(const History& history) {
    std::vector<Diagnostic> diagnostics;
    bool failed = false;
    for (const Problem& problem : history.problems()) {
        const MessageRecord& message = problem.message;
        const std::string where = problem.object.empty() ? "" : ", " + problem.object;
        diagnostics.push_back({.severity = message.severity,
                               .file = message.source.file,
                               .line = message.source.line,
                               .message = "frame " + std::to_string(problem.frame) + where + ": " + message.text});
        failed = failed || message.severity == Severity::Error;
    }
    report(diagnostics);
    return failed;
}

/// Qt chatters about screens that are not needed here, and aborts if it finds no way to draw at all.
void reportOnlyFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type == QtFatalMsg) {
        std::_Exit(static_cast<int>(fail(failure("drawing needs OpenGL 3.3, from a display or from Mesa's EGL: " +
                                                 text.section('\n', 0, 0).toStdString()))));
    }
}

Result<void> renderMoment(const Player& player, const Registry& registry, QSize size, const Arguments& arguments) {
    gfx::allowDrawingWithoutDisplay();
    qInstallMessageHandler(reportOnlyFatal);
    int count = 1;
    std::array<char*, 2> program{arguments.program, nullptr};
    const QGuiApplication application(count, program.data());
    const auto snapshot = gfx::drawMoment(player.moment(), player.setup(), registry, size);
    if (!snapshot) {
        return snapshot.error();
    }
    report(snapshot->warnings);
    QBuffer png;
    if (!snapshot->image.save(&png, "PNG")) {
        return failure("the picture could not be encoded", arguments.text("output"));
    }
    return writeOutput(arguments.text("output"), png.data().toStdString());
}

ExitCode renderScene(const Arguments& arguments) {
    const auto size = parsePictureSize(arguments.text("size", "1280x720"));
    if (!size) {
        return wrongUsage("--size takes a width and a height from 1 to " + std::to_string(maxPictureSide) +
                          ", such as 1280x720, not " + inQuotes(arguments.text("size")));
    }
    auto inputs = loadInputs(arguments);
    if (!inputs) {
        return fail(inputs.error());
    }
    if (const auto refused =
            refuseOutput(arguments, "output", OutputKind::Png, sceneFilesOf(arguments, inputs->setup.scene))) {
        return *refused;
    }
    const auto started = Player::start(localSource(std::move(inputs->setup), inputs->registry), renderHistoryBytes);
    if (!started) {
        return fail(started.error());
    }
    Player& player = **started;
    player.seekFrame(0);
    while (player.position().frame < arguments.count("frame") && player.step(Step::Frame)) {
    }
    const bool failed = reportRunProblems(player.history());
    // Only now are all the images known that the picture is made from.
    if (const auto refused =
            refuseOutput(arguments, "output", OutputKind::Png, inputFilesOf(player.setup(), inputs->registry))) {
        return *refused;
    }
    if (const auto rendered = renderMoment(player, inputs->registry, *size, arguments); !rendered) {
        return fail(rendered.error());
    }
    return failed ? ExitCode::BadInput : ExitCode::Fine;
}

} // namespace

Command renderCommand() {
    using Kind = Option::Kind;
    return {.name = "render",
            .summary = "Draw what the cameras see to a PNG",
            .operands = {"SCENE"},
            .options = {{"frame", Kind::Count, "N", "Draw the end of this frame; 0 is the load", Option::Use::Required},
                        {"output", Kind::File, "PNG", "Write the picture here; - is standard output",
                         Option::Use::Required, "o"},
                        {"size", Kind::Text, "WxH", "Its size in pixels; 1280x720 by default"},
                        inputOption(),
                        pluginOption()},
            .run = renderScene};
}

} // namespace fw
