//! The built-in stories.

/// The picture at the start, that at the goal, and the caption in each language, in their order.
#[rustfmt::skip]
pub(super) const STORIES: &[(&str, &str, [&str; 6])] = &[
    ("bee", "flower", [
        "Help the bee find the flower", "Hilf der Biene, die Blume zu finden",
        "Ayuda a la abeja a encontrar la flor", "Aide l’abeille à trouver la fleur",
        "Ajude a abelha a encontrar a flor", "Arının çiçeği bulmasına yardım et",
    ]),
    ("mouse", "cheese", [
        "Help the mouse find the cheese", "Hilf der Maus, den Käse zu finden",
        "Ayuda al ratón a encontrar el queso", "Aide la souris à trouver le fromage",
        "Ajude o rato a encontrar o queijo", "Farenin peyniri bulmasına yardım et",
    ]),
    ("dog", "bone", [
        "Help the dog find the bone", "Hilf dem Hund, den Knochen zu finden",
        "Ayuda al perro a encontrar el hueso", "Aide le chien à trouver l’os",
        "Ajude o cão a encontrar o osso", "Köpeğin kemiği bulmasına yardım et",
    ]),
    ("rabbit", "carrot", [
        "Help the rabbit find the carrot", "Hilf dem Hasen, die Karotte zu finden",
        "Ayuda al conejo a encontrar la zanahoria", "Aide le lapin à trouver la carotte",
        "Ajude o coelho a encontrar a cenoura", "Tavşanın havucu bulmasına yardım et",
    ]),
    ("monkey", "banana", [
        "Help the monkey find the banana", "Hilf dem Affen, die Banane zu finden",
        "Ayuda al mono a encontrar el plátano", "Aide le singe à trouver la banane",
        "Ajude o macaco a encontrar a banana", "Maymunun muzu bulmasına yardım et",
    ]),
    ("bear", "honey", [
        "Help the bear find the honey", "Hilf dem Bären, den Honig zu finden",
        "Ayuda al oso a encontrar la miel", "Aide l’ours à trouver le miel",
        "Ajude o urso a encontrar o mel", "Ayının balı bulmasına yardım et",
    ]),
    ("cat", "fish", [
        "Help the cat find the fish", "Hilf der Katze, den Fisch zu finden",
        "Ayuda al gato a encontrar el pez", "Aide le chat à trouver le poisson",
        "Ajude o gato a encontrar o peixe", "Kedinin balığı bulmasına yardım et",
    ]),
    ("horse", "apple", [
        "Help the horse find the apple", "Hilf dem Pferd, den Apfel zu finden",
        "Ayuda al caballo a encontrar la manzana", "Aide le cheval à trouver la pomme",
        "Ajude o cavalo a encontrar a maçã", "Atın elmayı bulmasına yardım et",
    ]),
    ("chick", "hen", [
        "Help the chick find the hen", "Hilf dem Küken, die Henne zu finden",
        "Ayuda al pollito a encontrar a la gallina", "Aide le poussin à trouver la poule",
        "Ajude o pintinho a encontrar a galinha", "Civcivin tavuğu bulmasına yardım et",
    ]),
    ("hen", "egg", [
        "Help the hen find the egg", "Hilf der Henne, das Ei zu finden",
        "Ayuda a la gallina a encontrar el huevo", "Aide la poule à trouver l’œuf",
        "Ajude a galinha a encontrar o ovo", "Tavuğun yumurtayı bulmasına yardım et",
    ]),
    ("bird", "tree", [
        "Help the bird find the tree", "Hilf dem Vogel, den Baum zu finden",
        "Ayuda al pájaro a encontrar el árbol", "Aide l’oiseau à trouver l’arbre",
        "Ajude o pássaro a encontrar a árvore", "Kuşun ağacı bulmasına yardım et",
    ]),
    ("butterfly", "tulip", [
        "Help the butterfly find the tulip", "Hilf dem Schmetterling, die Tulpe zu finden",
        "Ayuda a la mariposa a encontrar el tulipán", "Aide le papillon à trouver la tulipe",
        "Ajude a borboleta a encontrar a tulipa", "Kelebeğin laleyi bulmasına yardım et",
    ]),
    ("ladybird", "leaf", [
        "Help the ladybug find the leaf", "Hilf dem Marienkäfer, das Blatt zu finden",
        "Ayuda a la mariquita a encontrar la hoja", "Aide la coccinelle à trouver la feuille",
        "Ajude a joaninha a encontrar a folha", "Uğur böceğinin yaprağı bulmasına yardım et",
    ]),
    ("snail", "mushroom", [
        "Help the snail find the mushroom", "Hilf der Schnecke, den Pilz zu finden",
        "Ayuda al caracol a encontrar la seta", "Aide l’escargot à trouver le champignon",
        "Ajude o caracol a encontrar o cogumelo", "Salyangozun mantarı bulmasına yardım et",
    ]),
    ("ant", "strawberry", [
        "Help the ant find the strawberry", "Hilf der Ameise, die Erdbeere zu finden",
        "Ayuda a la hormiga a encontrar la fresa", "Aide la fourmi à trouver la fraise",
        "Ajude a formiga a encontrar o morango", "Karıncanın çileği bulmasına yardım et",
    ]),
    ("camel", "palm", [
        "Help the camel find the palm tree", "Hilf dem Kamel, die Palme zu finden",
        "Ayuda al camello a encontrar la palmera", "Aide le chameau à trouver le palmier",
        "Ajude o camelo a encontrar a palmeira", "Devenin palmiyeyi bulmasına yardım et",
    ]),
    ("penguin", "snowman", [
        "Help the penguin find the snowman", "Hilf dem Pinguin, den Schneemann zu finden",
        "Ayuda al pingüino a encontrar el muñeco de nieve", "Aide le pingouin à trouver le bonhomme de neige",
        "Ajude o pinguim a encontrar o boneco de neve", "Penguenin kardan adamı bulmasına yardım et",
    ]),
    ("turtle", "wave", [
        "Help the turtle find the sea", "Hilf der Schildkröte, das Meer zu finden",
        "Ayuda a la tortuga a encontrar el mar", "Aide la tortue à trouver la mer",
        "Ajude a tartaruga a encontrar o mar", "Kaplumbağanın denizi bulmasına yardım et",
    ]),
    ("dolphin", "ball", [
        "Help the dolphin find the ball", "Hilf dem Delfin, den Ball zu finden",
        "Ayuda al delfín a encontrar la pelota", "Aide le dauphin à trouver le ballon",
        "Ajude o golfinho a encontrar a bola", "Yunusun topu bulmasına yardım et",
    ]),
    ("octopus", "shell", [
        "Help the octopus find the shell", "Hilf dem Oktopus, die Muschel zu finden",
        "Ayuda al pulpo a encontrar la caracola", "Aide la pieuvre à trouver le coquillage",
        "Ajude o polvo a encontrar a concha", "Ahtapotun deniz kabuğunu bulmasına yardım et",
    ]),
    ("pig", "corn", [
        "Help the pig find the corn", "Hilf dem Schwein, den Mais zu finden",
        "Ayuda al cerdo a encontrar el maíz", "Aide le cochon à trouver le maïs",
        "Ajude o porco a encontrar o milho", "Domuzun mısırı bulmasına yardım et",
    ]),
    ("sheep", "bell", [
        "Help the sheep find the bell", "Hilf dem Schaf, die Glocke zu finden",
        "Ayuda a la oveja a encontrar la campana", "Aide le mouton à trouver la cloche",
        "Ajude a ovelha a encontrar o sino", "Koyunun çanı bulmasına yardım et",
    ]),
    ("elephant", "pineapple", [
        "Help the elephant find the pineapple", "Hilf dem Elefanten, die Ananas zu finden",
        "Ayuda al elefante a encontrar la piña", "Aide l’éléphant à trouver l’ananas",
        "Ajude o elefante a encontrar o abacaxi", "Filin ananası bulmasına yardım et",
    ]),
    ("princess", "castle", [
        "Help the princess find the castle", "Hilf der Prinzessin, das Schloss zu finden",
        "Ayuda a la princesa a encontrar el castillo", "Aide la princesse à trouver le château",
        "Ajude a princesa a encontrar o castelo", "Prensesin şatoyu bulmasına yardım et",
    ]),
    ("dragon", "diamond", [
        "Help the dragon find the diamond", "Hilf dem Drachen, den Diamanten zu finden",
        "Ayuda al dragón a encontrar el diamante", "Aide le dragon à trouver le diamant",
        "Ajude o dragão a encontrar o diamante", "Ejderhanın elması bulmasına yardım et",
    ]),
    ("rocket", "moon", [
        "Help the rocket find the moon", "Hilf der Rakete, den Mond zu finden",
        "Ayuda al cohete a encontrar la luna", "Aide la fusée à trouver la lune",
        "Ajude o foguete a encontrar a lua", "Roketin Ay’ı bulmasına yardım et",
    ]),
    ("bus", "school", [
        "Help the bus find the school", "Hilf dem Bus, die Schule zu finden",
        "Ayuda al autobús a encontrar la escuela", "Aide le bus à trouver l’école",
        "Ajude o ônibus a encontrar a escola", "Otobüsün okulu bulmasına yardım et",
    ]),
    ("car", "house", [
        "Help the car find the house", "Hilf dem Auto, das Haus zu finden",
        "Ayuda al coche a encontrar la casa", "Aide la voiture à trouver la maison",
        "Ajude o carro a encontrar a casa", "Arabanın evi bulmasına yardım et",
    ]),
    ("sailboat", "treasure", [
        "Help the boat find the treasure", "Hilf dem Boot, den Schatz zu finden",
        "Ayuda al barco a encontrar el tesoro", "Aide le bateau à trouver le trésor",
        "Ajude o barco a encontrar o tesouro", "Teknenin hazineyi bulmasına yardım et",
    ]),
    ("girl", "balloon", [
        "Help the girl find the balloon", "Hilf dem Mädchen, den Luftballon zu finden",
        "Ayuda a la niña a encontrar el globo", "Aide la fille à trouver le ballon",
        "Ajude a menina a encontrar o balão", "Kızın balonu bulmasına yardım et",
    ]),
    ("boy", "ice-cream", [
        "Help the boy find the ice cream", "Hilf dem Jungen, das Eis zu finden",
        "Ayuda al niño a encontrar el helado", "Aide le garçon à trouver la glace",
        "Ajude o menino a encontrar o sorvete", "Çocuğun dondurmayı bulmasına yardım et",
    ]),
    ("baby", "teddy", [
        "Help the baby find the teddy bear", "Hilf dem Baby, den Teddy zu finden",
        "Ayuda al bebé a encontrar el osito", "Aide le bébé à trouver le nounours",
        "Ajude o bebê a encontrar o ursinho", "Bebeğin oyuncak ayıyı bulmasına yardım et",
    ]),
    ("robot", "key", [
        "Help the robot find the key", "Hilf dem Roboter, den Schlüssel zu finden",
        "Ayuda al robot a encontrar la llave", "Aide le robot à trouver la clé",
        "Ajude o robô a encontrar a chave", "Robotun anahtarı bulmasına yardım et",
    ]),
    ("unicorn", "rainbow", [
        "Help the unicorn find the rainbow", "Hilf dem Einhorn, den Regenbogen zu finden",
        "Ayuda al unicornio a encontrar el arcoíris", "Aide la licorne à trouver l’arc-en-ciel",
        "Ajude o unicórnio a encontrar o arco-íris", "Tek boynuzlu atın gökkuşağını bulmasına yardım et",
    ]),
    ("tractor", "cow", [
        "Help the tractor find the cow", "Hilf dem Traktor, die Kuh zu finden",
        "Ayuda al tractor a encontrar la vaca", "Aide le tracteur à trouver la vache",
        "Ajude o trator a encontrar a vaca", "Traktörün ineği bulmasına yardım et",
    ]),
    ("frog", "crown", [
        "Help the frog find the crown", "Hilf dem Frosch, die Krone zu finden",
        "Ayuda a la rana a encontrar la corona", "Aide la grenouille à trouver la couronne",
        "Ajude o sapo a encontrar a coroa", "Kurbağanın tacı bulmasına yardım et",
    ]),
];
