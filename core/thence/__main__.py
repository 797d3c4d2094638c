from thence.cli import main

main()
