insert into book (id, title, author) values (1, 'Middlemarch', 'George Eliot'), (2, 'Persuasion', 'Jane Austen');
