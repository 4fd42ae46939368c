from p2p_fish.cli import main

if __name__ == "__main__":
    main()
