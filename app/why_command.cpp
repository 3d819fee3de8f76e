#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "core/base/text.h"
#include "core/base/value_text.h"
#include "core/debug/playback/player.h"
#include "core/debug/why/value_lookup.h"
#include "core/debug/why/why.h"
#include "core/debug/why/write_text.h"
#include "core/local/local_source.h"

#include <algorithm>
#include <iostream>

namespace fw {
namespace {

/// A trace or a saved run will do as well as a scene.
std::variant<std::unique_ptr<Player>, ExitCode> playerFor(const Arguments& arguments, Registry& registry) {
    const std::string& file = arguments.operands.front();
    if (isTraceFile(pathFromUtf8(file))) {
        return loadTraceOperand(arguments);
    }
    auto inputs = loadInputs(arguments, Operand::SceneOrRun);
    if (!inputs) {
        return fail(inputs.error(), file);
    }
    registry = std::move(inputs->registry);
    inputs->setup.lastFrame = arguments.count("frame");
    auto player = Player::start(localSource(std::move(inputs->setup), registry));
    if (!player) {
        return fail(player.error(), file);
    }
    return std::move(*player);
}

/// By id, or else by a name that only one object has.
Result<Serial> objectCalled(const std::string& wanted, const Moment& moment, const std::string& file) {
    if (const Serial serial = moment.find(wanted); serial != noObject) {
        return serial;
    }
    std::vector<std::string_view> ids;
    std::vector<Serial> named;
    for (Serial serial = 1; serial <= moment.history().lastSerial(); ++serial) {
        if (const ObjectInfo& info = moment.info(serial); !info.id.empty()) {
            ids.emplace_back(info.id);
            named.insert(named.end(), info.name == wanted ? 1 : 0, serial);
        }
    }
    // Other scenes may have namesakes.
    const auto isOfThisScene = [&](Serial it) {
        return moment.object(it).status.exists() || moment.info(it).scene.get() == moment.scene();
    };
    if (std::ranges::any_of(named, isOfThisScene)) {
        std::erase_if(named, [&](Serial it) { return !isOfThisScene(it) || moment.find(moment.info(it).id) != it; });
    }
    if (named.size() == 1) {
        return named.front();
    }
    const FrameNumber first = moment.history().firstFrame();
    return failure(named.empty() ? "no object has the id " + inQuotes(wanted) + " in frames " + std::to_string(first) +
                                       " to " + std::to_string(moment.position().frame) + didYouMean(wanted, ids)
                                 : counted(named.size(), "object") + " are named " + inQuotes(wanted) +
                                       "; give an id, such as " + inQuotes(moment.info(named.front()).id),
                   file);
}

/// A terminal has no links, so an object's first mention shows the id to pass to `--object`.
void printAnswers(const Moment& moment, Serial object) {
    std::set<Serial> mentioned{noObject};
    std::string heading;
    for (const Answer& answer : explain(moment, object)) {
        if (std::exchange(heading, answer.heading) != answer.heading) {
            std::cout << printable(heading) << '\n';
        }
        std::cout << "  ";
        for (const Phrase& phrase : answer.phrases) {
            const ObjectId& id = moment.info(phrase.object).id;
            std::cout << printable(
                phrase.text + (mentioned.insert(phrase.object).second && id != phrase.text ? " (" + id + ")" : ""));
        }
        std::cout << '\n';
    }
}

void printEachWrite(const History& history, const ValueAddress& value, const ValueWrites& writes) {
    for (const ValueWrite& write : writes.writes) {
        const WriteText text = writeText(history, value, write);
        const bool hasOtherId = !write.object.empty() && write.object != write.objectName;
        std::cout << "  "
                  << printable(text.change + (text.remark.empty() ? "" : ", " + text.remark) + ": " + text.writer +
                               (hasOtherId ? " (" + write.object + ")" : "") + ", in " + text.when +
                               (text.source.empty() ? "" : " (" + text.source + ")"))
                  << '\n';
    }
    std::cout << printable(closingText(writes)) << '\n';
}

ValueWrites moduleWrites(Player& player, const ValueAddress& value) {
    player.askWrites(value);
    player.finishJob();
    return player.writes().value_or(WritesAnswer()).writes.value_or(ValueWrites());
}

/// None unless a module of that name has run.
std::optional<Field> moduleCalled(const std::string& wanted, Player& player) {
    const Fields modules = partsOf(moduleWrites(player, {{}, ValueAddress::Kind::Module, 0, {}}).value);
    const Value* state = findField(modules, wanted);
    return state != nullptr ? std::optional(Field{wanted, *state}) : std::nullopt;
}

Result<void> printModule(Player& player, const Field& module, const Arguments& arguments) {
    const std::string ending = " as frame " + std::to_string(player.position().frame) + " ends.";
    if (!arguments.has("value")) {
        std::cout << printable("The module " + module.name + " holds " + valueText(module.value) + ending) << '\n';
        return {};
    }
    const auto value = moduleValueCalled(arguments.text("value"), module);
    if (!value) {
        return failure(value.error().message, arguments.operands.front());
    }
    const ValueWrites writes = moduleWrites(player, *value);
    std::cout << printable(valuePathText(value->path) + " of the module " + module.name + " is " +
                           valueText(writes.value) + ending)
              << '\n';
    printEachWrite(player.history(), *value, writes);
    return {};
}

Result<void> printWrites(Player& player, Serial object, const std::string& wanted, const std::string& file) {
    const std::string name = player.moment().info(object).name;
    const std::string frame = std::to_string(player.position().frame);
    const auto value = valueCalled(wanted, player.moment(), object);
    if (!value) {
        return failure(value.error().message, parsePath(wanted) ? file : std::string());
    }
    player.askWrites(*value);
    player.finishJob();
    const auto& answer = player.writes();
    if (!answer || !answer->writes || !tellsOfAValue(answer->writes)) {
        return failure(noValueText(wanted, player.moment(), object), file);
    }
    const bool isThere = player.moment().object(object).status.exists();
    std::cout << printable(answer->name + " of " + name + (isThere ? " is " : " was ") +
                           valueText(answer->writes->value) +
                           (isThere ? " as frame " + frame + " ends." : " when that was destroyed."))
              << '\n';
    printEachWrite(player.history(), *value, *answer->writes);
    return {};
}

ExitCode explainObject(const Arguments& arguments) {
    Registry registry;
    const std::string& file = arguments.operands.front();
    const auto started = playerFor(arguments, registry);
    if (const auto* status = std::get_if<ExitCode>(&started)) {
        return *status;
    }
    Player& player = *std::get<std::unique_ptr<Player>>(started);
    const FrameNumber frame = arguments.count("frame");
    player.seekFrame(frame);
    player.finishJob();
    const History& history = player.history();
    if (const auto stop = player.stopReason(); stop && player.canReplay()) {
        return fail(failure("the run stopped in frame " + std::to_string(stop->frame) + ": " + stop->text, file));
    }
    if (!history.keeps(frame)) {
        return fail(
            failure("the trace has records only of frames " + std::to_string(history.firstFrame()) + " to " +
                        std::to_string(history.lastFrame()) +
                        (player.stopReason() ? ", since " + player.stopReason().value_or(StopReason()).text : ""),
                    file));
    }
    const auto object = objectCalled(arguments.text("object"), player.moment(), file);
    const auto module = object ? std::nullopt : moduleCalled(arguments.text("object"), player);
    if (!object && !module) {
        return fail(object.error());
    }
    const std::vector<Problem> errors = player.canReplay() ? history.errors() : std::vector<Problem>();
    if (object && !arguments.has("value")) {
        printAnswers(player.moment(), *object);
    } else if (const auto printed = module ? printModule(player, *module, arguments)
                                           : printWrites(player, *object, arguments.text("value"), file);
               !printed) {
        reportErrors(errors, file); // One may be why there is no such value.
        return fail(printed.error());
    }
    reportErrors(errors, file);
    return errors.empty() ? ExitCode::Fine : ExitCode::BadInput;
}

} // namespace

Command whyCommand() {
    return {"why",
            "Explain an object's state, and each call that it did or did not get, in one frame",
            {"SCENE"},
            {{"object", Option::Kind::Text, "ID", "The object's id or name, or a module's name", Option::Use::Required},
             {"frame", Option::Kind::Count, "N", "Explain it as that frame ends; 0 is the load", Option::Use::Required},
             {"value", Option::Kind::Text, "NAME",
              "Tell who wrote this value instead: position, speed, Spin.speed, stats.hp"},
             inputOption(),
             pluginOption()},
            explainObject};
}

} // namespace fw
