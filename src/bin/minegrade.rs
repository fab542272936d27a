fn main() -> std::process::ExitCode {
    minegrade::minegrade()
}
