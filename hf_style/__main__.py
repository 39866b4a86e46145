from hf_style.cli import main

main()
