#pragma once

#include "tests/support/files.h"

namespace fw::test {

inline constexpr std::string_view godotSettings =
    "config_version=4\n[application]\nconfig/name=\"Moth\"\nrun/main_scene=\"res://main.tscn\"\n";

/// A program that answers as Godot with our adapter would. Its game is a shell script, which has the socket as
/// descriptor 3 after `connect`, and `frame N` to send one in which `moth` is called and moves to x = N.
inline std::filesystem::path writeFakeGodot(TempFolder& folder, const std::string& game) {
    const auto path = folder.write("fake godot", R"sh(#!/bin/bash
case $* in
--version) echo 3.2.3.stable; exit 255 ;;
*prepare.gd) echo 'framewalk: ready'; exit ;;
esac
connect() {
    exec 3<>/dev/tcp/127.0.0.1/$FRAMEWALK_PORT
    printf '%s\n{"kind":"profile","engine":"Fake"}\n' "$FRAMEWALK_TOKEN" >&3
}
frame() {
    local at="\"frame\":$1,\"phase\":\"process\""
    echo "{$at,\"kind\":\"call\",\"call\":\"flap\",\"object\":\"moth\"}
{$at,\"kind\":\"values\",\"object\":\"moth\",\"values\":{\"position\":[$1,0]}}
{$at,\"kind\":\"frame\"}" >&3
    read -r -u 3 || exit
}
frames() { for ((n = $1; n <= $2; n++)); do frame $n; done; }
)sh" + game + '\n');
    permissions(path, std::filesystem::perms::owner_all);
    return path;
}

} // namespace fw::test
